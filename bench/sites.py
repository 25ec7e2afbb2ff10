"""What checks cost a program in which none fails: bytes, compile time and instructions."""

import dataclasses
import pathlib
import re
import tempfile

import mix
from build_cost import Cost, measure, run
from table import Table

ROOT = pathlib.Path(__file__).resolve().parent.parent
FUNCTIONS = 100
CHECKS_PER_FUNCTION = 10
COMPRESSION = ["zlib", "libzstd", "liblzma"]
SEED = 1


@dataclasses.dataclass(frozen=True)
class Spelling:
    """A check that `a[J]` is `n`. All but `ENFORCE` show both values, and each the number `K` and the string `s`."""

    header: str
    check: str


MESSAGE = 'enforce::errors::InvalidArgument("dim K of %s", s)'
OURS = {
    "ENFORCE_EQ": Spelling("enforce/enforce.h", f"ENFORCE_EQ(a[J], n, {MESSAGE})"),
    "ENFORCE": Spelling("enforce/enforce.h", f"ENFORCE(a[J] == n, {MESSAGE})"),
    "PADDLE_ENFORCE_EQ": Spelling(
        "enforce/paddle.h", f"PADDLE_ENFORCE_EQ(a[J], n, {MESSAGE.replace('enforce', 'common')})"
    ),
    "ENFORCE_CHECK_EQ": Spelling(
        "enforce/enforce.h", 'ENFORCE_CHECK_EQ(a[J], n) << "dim K of " << s'
    ),
}
PEERS = {
    "c10": Spelling(
        "c10/util/Exception.h", 'TORCH_CHECK(a[J] == n, "dim K of ", s, ": ", a[J], " vs ", n)'
    ),
    "Abseil": Spelling("absl/log/check.h", 'CHECK_EQ(a[J], n) << "dim K of " << s'),
}

# A loop's body, and the same with a hand-written branch.
LOOPS = {
    "ENFORCE_EQ": ('ENFORCE_EQ(a[i], n, "bad %s", s);', "if (a[i] != n) abort();"),
    "ENFORCE": ('ENFORCE(a[i] == n, "bad %s", s);', "if (a[i] != n) abort();"),
    "ENFORCE_CHECK_EQ": ('ENFORCE_CHECK_EQ(a[i], n) << "bad " << s;', "if (a[i] != n) abort();"),
    "ENFORCE_GE, counter and sum in the message": (
        'ENFORCE_GE(a[i], 0, "element %d, sum %d", i, sum); sum += a[i];',
        "if (a[i] < 0) abort(); sum += a[i];",
    ),
    "ENFORCE, counter and sum in the message": (
        'ENFORCE(a[i] >= 0, "element %d, sum %d", i, sum); sum += a[i];',
        "if (a[i] < 0) abort(); sum += a[i];",
    ),
    "ENFORCE_CONTEXT, against no scope": (
        'ENFORCE_CONTEXT("row %d", i); sum += a[i];',
        "sum += a[i];",
    ),
    "ENFORCE_CONTEXT with a short string too": (
        'ENFORCE_CONTEXT("row %d of %s", i, std::string_view(s, 6 + n)); sum += a[i];',
        "sum += a[i];",
    ),
    "ENFORCE_NEAR": (
        "ENFORCE_NEAR(a[i] * 0.5, n * 0.5, 0.1);",
        "if (!(__builtin_fabs(a[i] * 0.5 - n * 0.5) <= 0.1)) abort();",
    ),
    "ENFORCE_NOT_NULL": ("ENFORCE_NOT_NULL(Find(a, i));", "if (Find(a, i) == nullptr) abort();"),
    "ENFORCE_NARROW": (
        "sum += ENFORCE_NARROW(short, a[i]);",
        "if (a[i] != short(a[i])) abort(); sum += short(a[i]);",
    ),
    "ENFORCE_EQ of string views": (
        "ENFORCE_EQ(Name(a[i]), Name(n));",
        "if (Name(a[i]) != Name(n)) abort();",
    ),
    "ENFORCE_OK": (
        'ENFORCE_OK(Call(a[i]), "step %d", i);',
        "if (Call(a[i]) != Status()) abort();",
    ),
    "ENFORCE_POSIX": ("ENFORCE_POSIX(int(Call(a[i])));", "if (int(Call(a[i])) == -1) abort();"),
    "PADDLE_ENFORCE_GE": (
        'PADDLE_ENFORCE_GE(a[i], 0, common::errors::OutOfRange("element %d", i)); sum += a[i];',
        "if (a[i] < 0) abort(); sum += a[i];",
    ),
    "ENFORCE_INDEX": (
        "ENFORCE_INDEX(a[i], size); sum += a[a[i]];",
        "if (a[i] < 0 || a[i] >= size) abort(); sum += a[a[i]];",
    ),
}
ITERATIONS = 100_000
LOOP_PROGRAM = """
#include <enforce/enforce.h>
#include <enforce/paddle.h>
#include <enforce/system.h>
#include <cstdlib>
#define OPAQUE(value) auto result = value; asm volatile("" : "+r"(result)); return result
enum class Status {};
template <> struct enforce::StatusTraits<Status> {
  static bool IsOk(Status status) { return status == Status(); }
  static void Describe(Status, StatusReport&) {}
};
__attribute__((noinline)) Status Call(int code) { OPAQUE(Status(code)); }
__attribute__((noinline)) const int* Find(const int* a, long i) { OPAQUE(a + i); }
std::string_view Name(int id) { return {&"name"[id], 2}; }
extern "C" __attribute__((noinline)) long Loop(const int* a, long size, int n, const char* s) {
  long sum = 0;
  for (long i = 0; i < size; ++i) { BODY }
  return sum;
}
int zeros[ITERATIONS];
int main(int argc, char** argv) { return Loop(zeros, ITERATIONS * argc, argc - 1, *argv) != 0; }
"""


def generate(spelling: Spelling, functions: int) -> str:
    lines = [f"#include <{spelling.header}>"]
    for function in range(functions):
        lines.append(f"void F{function}(const int* a, int n, const char* s) {{")
        for j in range(CHECKS_PER_FUNCTION):
            check = spelling.check.replace("[J]", f"[{j}]")
            lines.append(check.replace(" K ", f" {function * CHECKS_PER_FUNCTION + j} ") + ";")
        lines.append("}")
    return "\n".join(lines)


def added(cost: Cost, base: Cost) -> dict[str, float]:
    return {
        "compile time, s": cost.seconds - base.seconds,
        "loaded bytes per check": (cost.loaded - base.loaded) / mix.CHECKS,
        "debug info per check": (cost.debug - base.debug) / mix.CHECKS,
    }


def report_returning(compiler: str, peers: pathlib.Path) -> None:
    includes = [
        ROOT / "include",
        peers / "include",
        peers.parent / "onnxruntime/include/onnxruntime",
    ]
    command = [compiler, "-std=c++17", "-O2", "-g", *(f"-I{folder}" for folder in includes)]
    sources = {mix.generate(s, SEED) for pair in mix.RETURNING.values() for s in pair}
    costs = measure({source: source for source in sources}, command)
    table = Table(
        f"{mix.CHECKS} checks that return, {compiler}", "enforce", list(mix.RETURNING)[1:]
    )
    for name, pair in mix.RETURNING.items():
        for figure, value in added(*(costs[mix.generate(s, SEED)] for s in pair)).items():
            table.add(figure, name, value)
    table.print()


def report_mix(command: list[str]) -> None:
    """Each figure is what the checks add to the same file with branches to `abort()`."""
    spellings = {"abort()": mix.ABORT, **mix.OURS, **mix.PEERS}
    sources = {name: mix.generate(spelling, SEED) for name, spelling in spellings.items()}
    table = Table(f"{mix.CHECKS} varied checks, {command[0]}", "enforce", list(mix.PEERS))
    for level in ["-O2", "-O0"]:
        costs = measure(sources, [*command, level, "-g"])
        base = costs["abort()"]
        for macro in mix.OURS:
            for name in [macro, *mix.PEERS]:
                for figure, value in added(costs[name], base).items():
                    contender = "enforce" if name == macro else name
                    table.add(f"`{macro}`, `{level} -g`: {figure}", contender, value)
    table.print()


def report_uniform(command: list[str]) -> None:
    spellings = {**OURS, **PEERS}
    empty, full = (
        measure({name: generate(s, functions) for name, s in spellings.items()}, [*command, "-O2"])
        for functions in [0, FUNCTIONS]
    )
    checks = FUNCTIONS * CHECKS_PER_FUNCTION
    table = Table(f"{checks:,} identical checks, {command[0]}", "enforce", list(PEERS))
    for macro in OURS:
        for name in [macro, *PEERS]:
            figures = {
                "code bytes per check": (full[name].code - empty[name].code) / checks,
                "loaded bytes per check": (full[name].loaded - empty[name].loaded) / checks,
                "compile time, s": full[name].seconds,
                "header alone, s": empty[name].seconds,
            }
            for figure, value in figures.items():
                table.add(f"`{macro}`: {figure}", "enforce" if name == macro else name, value)
    table.print()


def instructions_per_iteration(body: str, command: list[str], library: pathlib.Path) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        source = LOOP_PROGRAM.replace("BODY", body).replace("ITERATIONS", str(ITERATIONS))
        (folder / "loop.cc").write_text(source)
        abseil = run(
            "pkg-config", "--libs", "absl_str_format", "absl_strings", *COMPRESSION
        ).split()
        run(*command, "loop.cc", library, *abseil, "-Wl,--strip-debug", cwd=folder)
        report = run("valgrind", "--tool=callgrind", "--toggle-collect=Loop", "./a.out", cwd=folder)
        return int(re.findall(r"Collected : (\d+)", report)[0]) / ITERATIONS


def report(compiler: str, build: pathlib.Path, peers: pathlib.Path) -> None:
    command = [compiler, "-std=c++17", f"-I{ROOT / 'include'}"]
    for part in [report_mix, report_uniform]:
        part([*command, f"-I{peers / 'include'}"])

    loops = Table(f"Instructions per iteration, {compiler}", "enforce", [], "abort()")
    for name, bodies in LOOPS.items():
        for contender, body in zip(["enforce", "abort()"], bodies, strict=True):
            count = instructions_per_iteration(body, [*command, "-O2"], build / "libenforce.a")
            loops.add(name, contender, round(count, 1))
    loops.print()
