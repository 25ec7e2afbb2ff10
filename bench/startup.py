"""What the library adds to a program that does almost nothing: instructions and bytes."""

import pathlib
import re
import tempfile

from build_cost import run
from table import Table

ROOT = pathlib.Path(__file__).resolve().parent.parent
COMPRESSION = ["-lz", "-lzstd", "-llzma"]
PROGRAMS = {
    "nothing": ("<stdexcept>", 'if (argc > 1) throw std::runtime_error("bad")'),
    "enforce": ("<enforce/enforce.h>", 'ENFORCE_LE(argc, 1, "bad")'),
    "cpptrace": ("<cpptrace/cpptrace.hpp>", 'if (argc > 1) throw cpptrace::runtime_error("bad")'),
}


def report(compiler: str, build: pathlib.Path, peers: pathlib.Path) -> None:
    shared = build / "shared"
    options = ["-GNinja", "-DBUILD_SHARED_LIBS=ON", "-DBUILD_TESTING=OFF"]
    run("cmake", "-S", ROOT, "-B", shared, *options, f"-DCMAKE_CXX_COMPILER={compiler}")
    run("cmake", "--build", shared, "--target", "enforce")
    abseil = run("pkg-config", "--libs", "absl_str_format", "absl_strings").split()
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)

        def link(program: str, *flags: str | pathlib.Path) -> None:
            header, statement = PROGRAMS[program]
            source = f"#include {header}\nint main(int argc, char**) {{ {statement}; }}"
            (folder / "main.cc").write_text(source)
            includes = [f"-I{ROOT / 'include'}", f"-idirafter{peers / 'include'}"]
            run(compiler, "-std=c++17", "-O2", *includes, "main.cc", *flags, cwd=folder)

        def instructions(program: str, *libraries: pathlib.Path) -> int:
            """All run on the C++ runtime that cpptrace needs."""
            path = f"-Wl,--disable-new-dtags,-rpath,{shared}:{peers / 'lib'}"
            link(program, f"-L{peers / 'lib'}", path, *libraries)
            output = run("valgrind", "--tool=callgrind", "./a.out", cwd=folder)
            return int(re.findall(r"Collected : (\d+)", output)[0])

        def kilobytes(program: str, *libraries: str | pathlib.Path) -> float:
            link(program, "-s", "-Wl,--gc-sections", *libraries)
            return (folder / "a.out").stat().st_size / 1000

        table = Table("Added to an empty program", "enforce", ["cpptrace"])
        empty = instructions("nothing")
        for program, library in [("enforce", shared), ("cpptrace", peers / "lib")]:
            added = instructions(program, library / f"lib{program}.so") - empty
            table.add("shared library: thousands of instructions to start", program, added / 1000)
        size = kilobytes("enforce", build / "libenforce.a", *abseil, *COMPRESSION) - kilobytes(
            "nothing"
        )
        table.add("static library: stripped kB for one check", "enforce", size)
        table.print()
