"""What checks cost under nvcc, in compile time and in registers. Their run time needs a GPU."""

import pathlib
import random
import re
import shutil
import tempfile

import mix
from build_cost import measure, run
from sites import ROOT, SEED
from table import Table

KERNELS = 50
CHECKS_PER_KERNEL = 4
PARAMETERS = "const int* ids, float* out, int rows, long size, unsigned width, float scale"
COMPARISONS = [
    ("ids[i]", "%d", "rows", "%d"),
    ("i", "%ld", "size", "%ld"),
    ("threadIdx.x", "%u", "width", "%u"),
    ("out[i]", "%f", "scale", "%f"),
    ("ids[i + 1]", "%d", "size", "%ld"),
]
# The peers' macros in kernels are `assert`, with a `printf` before it to show the values.
IN_KERNELS = {
    "__trap()": ("cstdio", "if (!({0} < {2})) __trap()"),
    "enforce": ("enforce/cuda/device.h", 'ENFORCE_DEVICE_LT({0}, {2}, "step {4}, row %ld", i)'),
    "assert": ("cassert", "assert({0} < {2})"),
    "printf and assert": (
        "cassert",
        'if (!({0} < {2})) printf("step {4}, row %ld: {1} >= {3}", i, {0}, {2}), assert(false)',
    ),
}


def generate_kernels(header: str, check: str, kernels: int) -> str:
    rng = random.Random(SEED)
    lines = ["#include <cstdio>", f"#include <{header}>"]
    for kernel in range(kernels):
        lines.append(f"__global__ void Kernel{kernel}({PARAMETERS}) {{")
        lines.append("long i = blockIdx.x * blockDim.x + threadIdx.x;")
        for step in range(CHECKS_PER_KERNEL):
            lines.append(check.format(*rng.choice(COMPARISONS), f"{kernel}.{step}") + ";")
            lines.append(f"out[i] = out[i] * scale + ids[i + {step}];")
        lines.append("}")
    return "\n".join(lines)


def report_compile_time(peers: pathlib.Path) -> None:
    """Each figure is what the checks add to the same file with bare branches."""
    command = ["nvcc", "-std=c++17", "-O2", "-arch=sm_90", "-forward-unknown-to-host-compiler"]
    command += [f"-I{ROOT / 'include'}", f"-I{peers / 'include'}"]
    table = Table("Added to nvcc's time, s", "enforce", [*mix.PEERS, "printf and assert"], "assert")
    spellings = {"abort()": mix.ABORT, "enforce": mix.OURS["ENFORCE"], **mix.PEERS}
    files = {
        f"{mix.CHECKS} varied checks in host code": {
            name: mix.generate(spelling, SEED) for name, spelling in spellings.items()
        }
    }
    for kernels in [1, KERNELS]:
        files[f"{kernels * CHECKS_PER_KERNEL} checks in kernels"] = {
            name: generate_kernels(*spelling, kernels) for name, spelling in IN_KERNELS.items()
        }
    for row, sources in files.items():
        (_, base), *costs = measure(sources, command, "sites.cu").items()
        for name, cost in costs:
            table.add(row, name, max(cost.seconds - base.seconds, 0))
    table.print()


def report_registers() -> None:
    with tempfile.NamedTemporaryFile() as output:
        flags = ["-std=c++17", "-arch=sm_90", "-cubin", "-Xptxas=-v", f"-I{ROOT / 'include'}"]
        log = run("nvcc", *flags, ROOT / "bench" / "device_bench.cu", "-o", output.name)
    registers = dict(re.findall(r"entry function '(\w+)'.*?Used (\d+) registers", log, re.DOTALL))
    table = Table("Registers, sm_90", "enforce", ["assert"], "__trap")
    for macro, kernel in [
        ("INDEX", "WithEnforce"),
        ("OR_RETURN", "WithEnforceOrReturn"),
        ("OR_REJECT", "WithEnforceOrReject"),
    ]:
        for column, name in [("enforce", kernel), ("assert", "WithAssert"), ("__trap", "WithTrap")]:
            table.add(f"`ENFORCE_DEVICE_{macro}`", column, int(registers["Bag" + name]))
    table.print()


def report(peers: pathlib.Path) -> None:
    if not shutil.which("nvcc"):
        print("\nThe figures for kernels were skipped: nvcc is not installed.")
        return
    report_compile_time(peers)
    report_registers()
