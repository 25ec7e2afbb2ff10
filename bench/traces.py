"""What a failure costs: capturing, throwing and rendering, warm and in a fresh process."""

import json
import pathlib
import statistics
import subprocess
from collections.abc import Iterator

from table import Table

COLD_RUNS = 9
DEBUG_FILES = pathlib.Path("/usr/lib/debug")


def medians(
    program: pathlib.Path, pattern: str = "."
) -> Iterator[tuple[str, str, dict[str, float]]]:
    """Yields the case, the contender and Google Benchmark's figures."""
    options = [
        f"--benchmark_filter={pattern}",
        "--benchmark_format=json",
        "--benchmark_min_time=0.1",
        "--benchmark_repetitions=5",
        "--benchmark_report_aggregates_only",
        "--benchmark_enable_random_interleaving",
    ]
    results = json.loads(subprocess.check_output([str(program), *options]))["benchmarks"]
    for result in sorted(results, key=lambda result: int(result["family_index"])):
        if result["aggregate_name"] == "median":
            case, contender = result["run_name"].split("/")[:2]
            yield case, contender, result


def run_warm(program: pathlib.Path, pattern: str = ".") -> Iterator[tuple[str, str, float]]:
    """Yields the case, the contender and the microseconds."""
    for case, contender, result in medians(program, pattern):
        # Google Benchmark divides by the iterations of all threads.
        yield f"{case}, us", contender, result["real_time"] * result["threads"] / 1000


def run_cold(program: pathlib.Path, action: str, *wrapper: str) -> list[float]:
    runs = [subprocess.check_output([*wrapper, program, action]).split() for _ in range(COLD_RUNS)]
    return [statistics.median(map(float, column)) for column in zip(*runs, strict=True)]


def without_system_debug_files() -> list[str]:
    """A command that hides them from a program. Few users have them, and they slow the peers."""
    if not any(DEBUG_FILES.glob("*")):
        return []
    hide = f'mount -t tmpfs none {DEBUG_FILES} && exec "$@"'
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", hide, "sh"]


def report(build: pathlib.Path) -> None:
    folder = build / "bench"
    table = Table("Failing", "enforce", ["boost", "cpptrace", "c10", "libbacktrace"], "plain")
    for figure in run_warm(folder / "throw_bench"):
        table.add(*figure)
    for name in ["enforce", "boost", "cpptrace", "torch", "plain"]:
        first, _, _ = run_cold(folder / f"cold_{name}", "throw")
        table.add("first throw, 36 frames, us", name.replace("torch", "c10"), first)
    for size, prefix in [("one-file", "cold_one_file"), ("small", "cold"), ("large", "cold_large")]:
        for name in ["enforce", "cpptrace", "libbacktrace"]:
            cold = folder / f"{prefix}_{name}"
            first, repeated, peak = run_cold(cold, "render", *without_system_debug_files())
            table.add(f"first render, {size} program, ms", name, first / 1000)
            table.add(f"repeated render, {size} program, us", name, repeated)
            table.add(f"peak memory, {size} program, MB", name, peak)
    table.print()
    print(f"\nThe large program has {(folder / 'cold_large_enforce').stat().st_size >> 20} MB.")

    foreign = Table("Throwing `std::runtime_error`", "foreign_traces", [], "plain")
    for program, column in [("foreign_bench", "foreign_traces"), ("throw_bench", "plain")]:
        for case, _, microseconds in run_warm(folder / program, "caught .* frames/plain"):
            foreign.add(case, column, microseconds)
    foreign.print()
