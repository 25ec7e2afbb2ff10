"""What checks cost under nvcc, in compile time, bytes and registers. Their run time needs a GPU."""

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
NVCC = ["nvcc", "-std=c++17", "-O2", "-arch=sm_90", f"-I{ROOT / 'include'}"]
PATH = "/home/user/src/framework/runtime/kernels/gpu/embedding_ops.cu"
PARAMETERS = (
    "const int* ids, float* out, int rows, long size, unsigned width, float scale, double limit, "
    "short step"
)
FORMATS = {
    "i": "%ld",
    "ids[i]": "%d",
    "ids[i + 1]": "%d",
    "limit": "%f",
    "out": "%p",
    "out[i]": "%f",
    "rows": "%d",
    "scale": "%f",
    "size": "%ld",
    "step": "%d",
    "threadIdx.x": "%u",
    "width": "%u",
}
COMPARISONS = [
    ("ids[i]", "rows"),
    ("i", "size"),
    ("threadIdx.x", "width"),
    ("out[i]", "scale"),
    ("out[i]", "limit"),
    ("ids[i + 1]", "size"),
    ("step", "ids[i + 1]"),
]
ARGUMENTS = ["i", "rows", "scale", "width", "limit", "out"]

# A header and a check. The peers' macros in kernels are `assert`, with a `printf` for the values.
PEER = "printf and assert"
TRAPS = {
    "__trap()": ("cstdio", "if (!({a} < {b})) __trap()"),
    "enforce": ("enforce/cuda/device.h", 'ENFORCE_DEVICE_LT({a}, {b}, "{text}"{args})'),
    "assert": ("cassert", "assert({a} < {b})"),
    PEER: (
        "cassert",
        'if (!({a} < {b})) printf("{text}: {values}"{args}, {a}, {b}), assert(false)',
    ),
}
RETURNS = {
    "__trap()": TRAPS["__trap()"],
    "enforce": (
        "enforce/cuda/device.h",
        'ENFORCE_DEVICE_OR_RETURN({a} < {b}, OutOfRange, "{text}"{args})',
    ),
    "assert": TRAPS["assert"],
    PEER: ("cassert", 'if (!({a} < {b})) printf("{text}"{args}), assert(false)'),
}


def generate_kernels(header: str, check: str, kernels: int, checks: int = 4) -> str:
    rng = random.Random(SEED)
    lines = ["#include <cstdio>", f"#include <{header}>", f'#line 1 "{PATH}"']
    for kernel in range(kernels):
        lines.append(f"__global__ void Kernel{kernel}({PARAMETERS}) {{")
        lines.append("long i = blockIdx.x * blockDim.x + threadIdx.x;")
        for step in range(checks):
            a, b = rng.choice(COMPARISONS)
            args = rng.sample(ARGUMENTS, rng.randint(0, 2))
            text = f"step {kernel}.{step}" + "".join(f", {arg} {FORMATS[arg]}" for arg in args)
            values = f"{FORMATS[a]} >= {FORMATS[b]}"
            listed = "".join(f", {arg}" for arg in args)
            lines.append(check.format(a=a, b=b, text=text, values=values, args=listed) + ";")
            lines.append(f"out[i] = out[i] * scale + ids[i + {step}];")
        lines.append("}")
    return "\n".join(lines)


def report_compile_time(peers: pathlib.Path) -> None:
    command = [*NVCC, "-forward-unknown-to-host-compiler", f"-I{peers / 'include'}"]
    table = Table("Added to nvcc's time, s", "enforce", list(mix.PEERS))
    spellings = {"abort()": mix.ABORT, "enforce": mix.OURS["ENFORCE"], **mix.PEERS}
    sources = {name: mix.generate(spelling, SEED) for name, spelling in spellings.items()}
    (_, base), *costs = measure(sources, command, "sites.cu").items()
    for name, cost in costs:
        table.add(f"{mix.CHECKS} varied checks in host code", name, cost.seconds - base.seconds)
    table.print()

    table = Table("nvcc's time for the file, s", "enforce", [PEER], "assert", "__trap()")
    for row, forms, kernels in [
        ("4 checks in 1 kernel", TRAPS, 1),
        (f"4 checks in each of {KERNELS} kernels", TRAPS, KERNELS),
        ("the same with `_OR_RETURN`", RETURNS, KERNELS),
    ]:
        sources = {name: generate_kernels(*form, kernels) for name, form in forms.items()}
        for name, cost in measure(sources, command, "sites.cu").items():
            table.add(row, name, cost.seconds)
    table.print()


def cubin_bytes(source: str) -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        (folder / "sites.cu").write_text(source)
        run(*NVCC, "-cubin", "sites.cu", cwd=folder)
        return (folder / "sites.cubin").stat().st_size


def report_bytes() -> None:
    table = Table("cubin added to bare traps, bytes per kernel", "enforce", [PEER], "assert")
    for label, forms in [("that trap", TRAPS), ("that return", RETURNS)]:
        for checks in [1, 4, 16]:
            (_, base), *sizes = (
                (name, cubin_bytes(generate_kernels(*form, KERNELS, checks)))
                for name, form in forms.items()
            )
            for name, size in sizes:
                table.add(f"checks {label}: {checks}", name, (size - base) / KERNELS)
    table.print()


def report_registers() -> None:
    with tempfile.NamedTemporaryFile() as output:
        source = ROOT / "bench" / "device_bench.cu"
        log = run(*NVCC, "-cubin", "-Xptxas=-v", source, "-o", output.name)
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
    report_bytes()
    report_registers()
