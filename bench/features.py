"""Each family of macros when it fails, and how an error's cost grows with its size."""

import pathlib

from table import Table
from traces import medians, run_warm


def report(build: pathlib.Path) -> None:
    families = Table("Failing under 36 frames", "enforce", ["c10"])
    for figure in run_warm(build / "bench" / "feature_bench"):
        families.add(*figure)
    families.print()

    growth = Table("Times this size", "1x", [], "10x", "100x")
    for case, size, result in medians(build / "bench" / "scale_bench"):
        growth.add(f"{case}, us", size, result["real_time"] / 1000)
        growth.add(f"{case}, kB", size, result["bytes"] / 1000)
    growth.print()
