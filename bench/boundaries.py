"""What it costs an error to cross into C, absl::Status, JSON and Python."""

import contextlib
import functools
import importlib
import pathlib
import sys
import timeit
from collections.abc import Callable

from table import Table
from traces import run_warm

CALLS = 200


def catch(function: Callable[[int], None], depth: int) -> None:
    with contextlib.suppress(ValueError, RuntimeError):
        function(depth)


def report_returning(build: pathlib.Path) -> None:
    table = Table("Failing through 36 frames", "returned", ["thrown"])
    for figure in run_warm(build / "bench" / "return_bench"):
        table.add(*figure)
    table.print()


def report(build: pathlib.Path) -> None:
    crossings = Table("Crossing", "small", [], "deep")
    for figure in run_warm(build / "bench" / "boundary_bench"):
        crossings.add(*figure)
    crossings.print()

    sys.path.insert(0, str(build / "bench"))
    module = importlib.import_module("python_bench")
    python = Table("Raising into Python", "enforce", ["cpptrace"])
    for depth in [1, 30, 100]:
        for name in ["enforce", "cpptrace"]:
            call = functools.partial(catch, getattr(module, name), depth)
            seconds = min(timeit.repeat(call, number=CALLS, repeat=5)) / CALLS
            python.add(f"C++ frames: {depth}, us", name, seconds * 1e6)
    python.print()
