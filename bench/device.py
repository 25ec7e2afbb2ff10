"""What a check in a kernel costs in registers. Its time needs a GPU; see `./dev gpu`."""

import re
import shutil
import tempfile

from build_cost import run
from sites import ROOT
from table import Table


def report() -> None:
    if not shutil.which("nvcc"):
        print("\nThe registers of kernels were skipped: nvcc is not installed.")
        return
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
