"""Thousands of generated call sites, in the mix of forms and types that Paddle's own tree has."""

import random
import re

from harness import COMPILERS, WARNINGS, Installed, run

SITES = 3000

PRELUDE = """
#include <enforce/paddle.h>
#include <iostream>
#include <map>
#include <variant>
struct Dims {};
std::ostream& operator<<(std::ostream& out, const Dims&) { return out << "2, 3"; }
enum class Layout { kA, kB };
int i = -1; long big = 1L << 40; std::size_t n = 3; float half = 0.5F; bool no = false;
std::string name = "50%"; Dims dims; Layout layout = Layout::kA; int* null = nullptr;
std::map<int, int> map; std::variant<int, float> attribute = 1;
"""

# An argument's conversion, its expression and its text.
ARGUMENTS = [
    ("%d", "i", "-1"),
    ("%d", "big", "1099511627776"),
    ("%ld", "big", "1099511627776"),
    ("%zu", "n", "3"),
    ("%u", "n", "3"),
    ("%s", "dims", "2, 3"),
    ("%s", "name", "50%"),
    ("%d", "name", "50%"),
    ("%f", "half", "0.500000"),
    ("%c", "'x'", "x"),
    ("%s", '"Input"', "Input"),
]
# A comparison that fails, and what its hint says was received.
COMPARISONS = [
    ("EQ", "no", "==", "true", "no:0 != true:1"),
    ("EQ", "n == 2", "==", "true", "n == 2:0 != true:1"),
    ("EQ", "n % 2", "==", "0", "n % 2:1 != 0:0"),
    ("LT", "i", "<", "n", "i:-1 >= n:3"),
    ("GT", "i", ">", "0", "i:-1 <= 0:0"),
    ("LE", "big", "<=", "i", "big:1099511627776 > i:-1"),
    ("GE", "half", ">=", "1", "half:0.5 < 1:1"),
    ("EQ", "name", "==", '"x"', 'name:50% != "x":x'),
    ("NE", "map.begin()", "!=", "map.end()", "map.begin() == map.end()"),
    ("EQ", "layout", "==", "Layout::kB", "layout != Layout::kB"),
]
CATEGORIES = {"InvalidArgument": 61, "NotFound": 10, "Unimplemented": 12, "PreconditionNotMet": 17}
NAMESPACES = ["common", "phi", "paddle::platform"]


def message(rng):
    """Returns a message's source, the start of its what(), and whether its format mismatches."""
    category = rng.choices(list(CATEGORIES), list(CATEGORIES.values()))[0]
    factory = f"{rng.choice(NAMESPACES)}::errors::{category}"
    if rng.random() < 0.02:
        return f"{factory}(name)", f"({category}) 50%", False
    count = rng.choices([0, 1, 2, 3, 12], [40, 30, 24, 5.8, 0.2])[0]
    arguments = rng.choices(ARGUMENTS, k=count)
    words = "{a} 5%! " + " ".join(conversion for conversion, _, _ in arguments)
    text = "{a} 5%! " + " ".join(printed for _, _, printed in arguments)
    mismatched = rng.random() < 0.01
    tail = " %s" if mismatched else ""
    source = ", ".join([f'"{words}" "{tail}"'] + [expression for _, expression, _ in arguments])
    return f"{factory}({source})", f"({category}) {text}{tail}", mismatched


def site(rng):
    form = rng.choices(["compare", "throw", "get", "null", "condition"], [59, 19, 12, 8, 2])[0]
    if form == "get":
        text = "(InvalidArgument) Cannot get attribute as type float; its type is int."
        return "PADDLE_GET_CONST(float, attribute)", text, False
    source, text, mismatched = message(rng)
    if form == "compare":
        macro, a, operator, b, received = rng.choice(COMPARISONS)
        hint = f"\n  [Hint: Expected {a} {operator} {b}, but received {received}.]"
        return f"PADDLE_ENFORCE_{macro}({a}, {b}, {source})", text + hint, mismatched
    if form == "null":
        hint = "\n  [Hint: null should not be null.]"
        return f"PADDLE_ENFORCE_NOT_NULL(null, {source})", text + hint, mismatched
    call = "PADDLE_THROW(" if form == "throw" else "PADDLE_ENFORCE(no, "
    return f"{call}{source})", text, mismatched


class Paddle(Installed):
    def program(self, sites):
        cases = "".join(f"case {k}: {source}; break;\n" for k, (source, _, _) in enumerate(sites))
        source = self.dir / "sites.cc"
        source.write_text(f"""{PRELUDE}
            void Run(int k) {{ switch (k) {{\n#line 1 "f.cc"\n{cases} default: break; }} }}
            int main() {{
              for (int k = 0; k < {len(sites)}; ++k) {{
                try {{ Run(k); }} catch (const common::EnforceNotMet& e) {{ std::cout << e.what(); }}
              }}
            }}""")
        return source

    def test_each_site_has_paddles_text(self):
        rng = random.Random(13668)
        sites = [site(rng) for _ in range(SITES)]
        expected = "".join(f"{text} (at f.cc:{k})\n" for k, (_, text, _) in enumerate(sites, 1))
        binary = self.build(*WARNINGS, source=self.program(sites))
        self.assertEqual(run(binary).stdout.splitlines(), expected.splitlines())

    def test_strict_finds_all_the_mismatches_in_one_build(self):
        rng = random.Random(132)
        sites = [site(rng) for _ in range(400)]
        sites += [
            ('PADDLE_THROW("%d %d", std::pair<int, int>(1, 2).first, i < 3)', "", False),
            ('PADDLE_ENFORCE(no, "%d", i, map[1])', "", True),
            ('PADDLE_THROW((phi::errors::Fatal)("%s"))', "", True),
            ('PD_CHECK(no, "%d")', "", False),
        ]
        wrong = {k for k, (_, _, mismatched) in enumerate(sites, 1) if mismatched}
        for compiler in COMPILERS:
            with self.subTest(compiler=compiler):
                flags = ["-std=c++17", "-fsyntax-only", "-DENFORCE_PADDLE_STRICT", *self.cflags]
                errors = run(compiler, *flags, self.program(sites), check=False).stderr
                self.assertEqual({int(k) for k in re.findall(r"f\.cc:(\d+):", errors)}, wrong)
