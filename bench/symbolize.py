"""enforce-symbolize on a stripped program's log. The peers get only the addresses from it."""

import pathlib
import re
import subprocess
import tempfile
import time

from table import Table

RUNS = 5


def measure(command: list[str | pathlib.Path], text: pathlib.Path) -> tuple[float, float]:
    """Returns the best milliseconds, and the peak megabytes."""
    seconds = []
    for _ in range(RUNS):
        with text.open() as stdin:
            start = time.perf_counter()
            result = subprocess.run(
                ["time", "-f%M", *command],
                stdin=stdin,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                check=True,
            )
            seconds.append(time.perf_counter() - start)
    return min(seconds) * 1000, int(result.stderr.split()[-1]) / 1024


def report(build: pathlib.Path) -> None:
    program = build / "bench" / "write_log"
    table = Table("Symbolizing", "enforce", ["addr2line", "llvm-symbolizer"])
    with tempfile.TemporaryDirectory() as name:
        stripped, log, addresses = (pathlib.Path(name) / file for file in ["app", "log", "list"])
        subprocess.run(["strip", program, "-o", stripped], check=True)
        for traces in [1, 1000, 10_000]:
            log.write_bytes(subprocess.check_output([stripped, str(traces)]))
            offsets = re.findall(r"/app\+(0x\w+)", log.read_text())
            addresses.write_text("".join(f"{int(offset, 16) - 1:#x}\n" for offset in offsets))
            figures = {
                "enforce": measure([build / "enforce-symbolize", "--debug", program], log),
                "addr2line": measure(["addr2line", "-Cfie", program], addresses),
                "llvm-symbolizer": measure(["llvm-symbolizer", "-e", program], addresses),
            }
            row = f"traces: {traces:,} in {log.stat().st_size // 1000:,} kB"
            for contender, (milliseconds, megabytes) in figures.items():
                table.add(f"{row}, ms", contender, milliseconds)
                table.add(f"{row}, peak MB", contender, megabytes)
    table.print()
