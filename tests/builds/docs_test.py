"""The C++ in the manual compiles."""

import re
import shutil
import sysconfig

from harness import ROOT, WARNINGS, Installed, run

PRELUDE = """
#include <enforce/enforce.h>
#include <iostream>
#include <string>
namespace errors = enforce::errors;
"""
RECIPES = "#include <(arrow|c10|core|dmlc|enforce/magic_enum)"  # adoption_test.py runs these.


def examples(language):
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    pattern = re.compile(f"```{language}\n(.*?)```", re.DOTALL)
    found = [(page.name, code) for page in pages for code in pattern.findall(page.read_text())]
    assert found
    return found


class Docs(Installed):
    def test_each_example_compiles(self):
        python = sysconfig.get_path("include")
        for name, code in examples("cpp"):
            if re.search(RECIPES, code):
                continue
            with self.subTest(page=name):
                flags = ["-std=c++20", "-fsyntax-only", *WARNINGS, f"-isystem{python}"]
                run("g++", *flags, *self.cflags, "-xc++", "-", input=PRELUDE + code)

    def test_each_kernel_compiles(self):
        if not shutil.which("nvcc"):
            self.skipTest("nvcc is not installed")
        for name, code in examples("cuda"):
            with self.subTest(page=name):
                (self.dir / "example.cu").write_text(code)
                run("nvcc", "-Werror=all-warnings", *self.cflags, "-c", "example.cu", cwd=self.dir)
