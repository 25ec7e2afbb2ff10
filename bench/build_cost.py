"""What compiling a file costs: time, and bytes in the shared library that is made of it."""

import dataclasses
import pathlib
import re
import resource
import subprocess
import tempfile
from collections.abc import Mapping

COMPILATIONS = 7


@dataclasses.dataclass(frozen=True)
class Cost:
    seconds: float
    code: int
    loaded: int  # With constants, unwind tables, relocations and dynamic symbols.
    debug: int


def run(*command: str | pathlib.Path, cwd: pathlib.Path | None = None) -> str:
    result = subprocess.run(command, check=True, text=True, capture_output=True, cwd=cwd)
    return result.stdout + result.stderr


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _section_bytes(sections: str, prefix: str) -> int:
    return sum(int(size) for size in re.findall(rf"^\.{prefix}\S*\s+(\d+)", sections, re.MULTILINE))


def measure(
    sources: Mapping[str, str], command: list[str], file: str = "sites.cc"
) -> dict[str, Cost]:
    """The sources take turns, so that a slow spell of the machine's falls on all of them."""
    with tempfile.TemporaryDirectory() as name:
        folders = {key: pathlib.Path(name, str(i)) for i, key in enumerate(sources)}
        seconds: dict[str, list[float]] = {key: [] for key in sources}
        for key, folder in folders.items():
            folder.mkdir()
            (folder / file).write_text(sources[key])
        for _ in range(COMPILATIONS):
            for key, folder in folders.items():
                start = _processor_seconds()
                run(*command, "-fPIC", "-c", file, cwd=folder)
                seconds[key].append(_processor_seconds() - start)
        costs = {}
        for key, folder in folders.items():
            run(command[0], "-shared", "sites.o", "-o", "sites.so", cwd=folder)
            sections = run("size", "-A", "sites.so", cwd=folder)
            loaded = int(run("size", "sites.so", cwd=folder).splitlines()[1].split()[3])
            code, debug = _section_bytes(sections, "text"), _section_bytes(sections, "debug")
            costs[key] = Cost(min(seconds[key]), code, loaded, debug)
        return costs
