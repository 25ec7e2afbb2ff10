"""The headers beside other libraries, and under the options that other projects build with."""

import os
import pathlib
import re

from harness import COMPILERS, OLD_COMPILERS, ROOT, WARNINGS, Installed, run

WINDOWS = pathlib.Path("/usr/share/mingw-w64/include")
QT = ["signals public", "slots", "emit", "foreach Q_FOREACH", "forever for (;;)"]

HEADERS = [
    "enforce",
    "return",
    "shape",
    "check",
    "error",
    "json",
    "origin",
    "paddle",
    "report",
    "system",
    "c_api",
]
INCLUDES = "".join(f"#include <enforce/{name}.h>\n" for name in HEADERS)
CHECKS = """
void Check(int n, const int* ids) {
  ENFORCE_CONTEXT("checking");
  ENFORCE(n > 0, enforce::errors::NotFound() << n);
  ENFORCE_EQ("a", std::string_view("a"), "%d", n);
  ENFORCE_NEAR(n, 1.0, 2);
  ENFORCE_INDEX(ENFORCE_NARROW(short, n), 3);
  ENFORCE_NOT_NULL(ids);
  ENFORCE_POSIX(n);
  ENFORCE_NE(enforce::Shape(n), enforce::Shape(1, enforce::kAny));
  CHECK_LT(n, 3U) << n;
  PADDLE_ENFORCE_GE(ids[0], 0, common::errors::OutOfRange("id %d", ids[0]));
}
enforce_status* Return(int n) {
  ENFORCE_OR_RETURN(n > 0);
  ENFORCE_EQ_OR_RETURN(n, 1U, "%d", n);
  ENFORCE_OK_OR_RETURN(Return(n - 1));
  ENFORCE_OK_OR_RETURN(Return(n - 1), "again");
  ENFORCE_RETURN();
}
"""

EXPECTED = r"7 rows \*{3} \[\*{3}\] \(1, \*{3}\) .*\n.*fast == fast"
FORMATTED = """
#include <string>
#include <vector>
struct Layout { int rows; };
enum class Mode { kFast };
template <> struct LIBRARY::formatter<Layout> : LIBRARY::formatter<int> {
  auto format(Layout layout, LIBRARY::format_context& out) const {
    return LIBRARY::format_to(out.out(), "{} rows", layout.rows);
  }
};
template <> struct LIBRARY::formatter<Mode> : LIBRARY::formatter<int> {
  auto format(Mode, LIBRARY::format_context& out) const { return LIBRARY::format_to(out.out(), "fast"); }
};
struct Password : std::string { using std::string::string; };
struct Key : std::vector<int> { using vector::vector; };
struct Hides : LIBRARY::formatter<int> {
  template <class T> auto format(const T&, LIBRARY::format_context& out) const { return LIBRARY::format_to(out.out(), "***"); }
};
template <> struct LIBRARY::formatter<Password> : Hides {};
template <> struct LIBRARY::formatter<Key> : Hides {};
struct Passwords : std::vector<Password> { using vector::vector; };
int main() try {
  ENFORCE_NE(Mode::kFast, Mode::kFast, "%s %s %s %s", Layout{7}, Key{1}, Passwords{"a"}, std::pair(1, Password("b")));
} catch (const enforce::Error& e) {
  std::puts(e.what());
}
"""


class Neighbours(Installed):
    def compile(self, code, *flags, compiler="g++"):
        command = [compiler, "-std=c++17", *WARNINGS, *flags, *self.cflags]
        run(*command, "-c", "-o", os.devnull, "-xc++", "-", input=code)

    def output_of(self, code, *flags, **options):
        source = self.dir / "program.cc"
        source.write_text("#include <cstdio>\n" + code)
        return run(self.build(*WARNINGS, *flags, source=source, **options)).stdout

    def test_other_libraries_before_or_after(self):
        ours = "#include <enforce/enforce.h>\n"
        use = "void F(int n) { ENFORCE_CHECK_EQ(n, 1) << n; ENFORCE(n < 2); }"
        for header in ["glog/logging.h", "catch2/catch.hpp", "absl/strings/str_format.h"]:
            theirs = f"#include <{header}>\n"
            for includes in [ours + theirs, theirs + ours]:
                with self.subTest(includes=includes):
                    self.compile(includes + use, "-fsyntax-only")

    def test_after_x11_and_qt(self):
        x11 = "".join(f"#include <X11/{name}.h>\n" for name in ["Xlib", "Xutil", "Xatom"])
        self.compile(x11 + "".join(f"#define {macro}\n" for macro in QT) + INCLUDES + CHECKS)

    def test_no_name_of_ours_is_a_macro_of_windows(self):
        flags = ["-nostdinc", "-D_WIN32", "-D_WIN64", f"-I{WINDOWS}", "-E", "-dM", "-xc++", "-"]
        builtin = run("g++", "-print-file-name=include").stdout.strip()
        defined = run("g++", f"-idirafter{builtin}", *flags, input="#include <windows.h>").stdout
        macros = set(re.findall(r"^#define ([A-Za-z]\w*)", defined, re.MULTILINE))
        self.assertLessEqual({"ERROR", "near", "interface", "FormatMessage"}, macros)
        macros |= {"min", "max", "small"}  # Microsoft's has these too.
        # These mean there what they mean to us.
        macros -= {"NULL", "errno", "offsetof", "stderr", "INT_MAX", "UINT32_MAX", "linux", "unix"}
        for header in (ROOT / "include").rglob("*.h"):
            code = re.sub(r'//.*|/\*(?s:.*?)\*/|"(\\.|[^"\n])*"|#include.*', "", header.read_text())
            self.assertEqual(set(re.findall(r"\w+", code)) & macros, set(), header)

    def test_in_an_openmp_region_that_shares_nothing_by_default(self):
        region = """void Check(int n, const int* ids, const std::string& name) {
            #pragma omp parallel for default(none) shared(n, ids, name)
            for (int i = 0; i < n; ++i) {
              ENFORCE_CONTEXT("row %d", i);
              ENFORCE_GE(ids[i], 0, enforce::errors::InvalidArgument("%s: row %d", name, i));
              ENFORCE_NE(name, "", enforce::errors::Of<enforce::FatalError>() << i);
              ENFORCE_INDEX(ids[i], n, "row %d", i);
              CHECK(ids[i] != 1) << i;
              PADDLE_ENFORCE_LT(ids[i], n, common::errors::OutOfRange("row %d", i));
            } }"""
        for compiler in COMPILERS:
            with self.subTest(compiler=compiler):
                self.compile(INCLUDES + region, "-fopenmp", compiler=compiler)

    def test_without_exceptions(self):
        for compiler in COMPILERS:
            with self.subTest(compiler=compiler):
                self.compile(INCLUDES + CHECKS, "-fno-exceptions", compiler=compiler)

    def test_near_fails_a_nan_under_fast_math(self):
        code = """#include <enforce/enforce.h>
            #include <cstdlib>
            #define TRY(check) try { check; std::puts("passed"); } catch (const enforce::Error&) {}
            int main() {
              const double nan = std::strtod("nan", nullptr);
              TRY(ENFORCE_NEAR(static_cast<float>(nan), 1.0f, 1e-3f))
              TRY(ENFORCE_NEAR(1.0L, static_cast<long double>(nan), 1))
              TRY(ENFORCE_CHECK_NEAR(nan, nan, 0.5))
              TRY(ENFORCE_NEAR(1, 1, nan))
              ENFORCE_NEAR(std::strtod("1.25", nullptr), 1, 0.5);
            }"""
        for compiler in COMPILERS:
            for level in ["-O0", "-O2"]:
                with self.subTest(compiler=compiler, level=level):
                    self.assertEqual(
                        self.output_of(code, "-ffast-math", level, compiler=compiler), ""
                    )

    def expect_formatted(self, includes, *flags, **options):
        code = "".join(f"#include <{header}>\n" for header in includes) + FORMATTED
        self.assertRegex(self.output_of(code, *flags, **options), EXPECTED)

    def test_a_type_with_only_a_fmt_formatter_prints(self):
        flags = ["-DFMT_HEADER_ONLY", "-DLIBRARY=fmt"]
        self.expect_formatted(["fmt/format.h", "enforce/enforce.h"], *flags)
        self.expect_formatted(["fmt/ranges.h", "enforce/enforce.h"], *flags)
        self.expect_formatted(["enforce/enforce.h", "enforce/fmt.h", "fmt/format.h"], *flags)

    def test_a_type_with_only_a_standard_formatter_prints(self):
        for compiler in COMPILERS:
            flags = ["-std=c++23", "-DLIBRARY=std"]
            self.expect_formatted(["enforce/enforce.h", "format"], *flags, compiler=compiler)

    def test_the_oldest_and_the_newest_standard_and_compilers(self):
        code = INCLUDES + f'#include "{ROOT}/tests/core/syntax.h"\n' + CHECKS
        for compiler in COMPILERS:
            self.compile(code, "-std=c++26", compiler=compiler)
        for compiler in [*COMPILERS, *OLD_COMPILERS]:
            self.compile(code, compiler=compiler)

    def test_paddles_own_pd_check_is_left_alone(self):
        theirs = self.dir / "paddle/common/exception.h"
        theirs.parent.mkdir(parents=True)
        theirs.write_text("#pragma once\n#define PD_CHECK(c, ...) 1\n#define PD_THROW(...) 2\n")
        both = ["#include <enforce/paddle.h>\n", '#include "paddle/common/exception.h"\n']
        for includes in [both, reversed(both)]:
            use = "static_assert(PD_CHECK(a, b) + PD_THROW(c) == 3);"
            self.compile("".join(includes) + use, f"-I{self.dir}")
