"""The C++ in the manual compiles."""

import re

from harness import ROOT, WARNINGS, Installed, run

PRELUDE = """
#include <enforce/enforce.h>
#include <iostream>
#include <string>
namespace errors = enforce::errors;
"""


class Docs(Installed):
    def test_each_example_compiles(self):
        pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
        examples = [
            (page.name, code)
            for page in pages
            for code in re.findall(r"```cpp\n(.*?)```", page.read_text(), re.DOTALL)
        ]
        self.assertGreater(len(examples), 3)
        for name, code in examples:
            with self.subTest(page=name):
                flags = ["-std=c++20", "-fsyntax-only", *WARNINGS, *self.cflags]
                run("g++", *flags, "-xc++", "-", input=PRELUDE + code)
