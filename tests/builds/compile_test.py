"""What must compile without a warning, and what must not compile at all."""

import itertools
import pathlib
import re
import shutil
import sysconfig

from harness import COMPILERS, ROOT, WARNINGS, Installed, run

# They need nvcc or another library, and are the first line of a test that has those.
INCLUDED_FIRST_ELSEWHERE = r"magic_enum|onnxruntime|hip/|cuda/(device|paddle)|msvc"
NEEDS_NVCC = r"kernel/(check|launch|request)"

# A statement, the first standard that rejects it, and what the compiler must say.
REJECTED = [
    ('ENFORCE("text")', 17, "string literal"),
    ('ENFORCE_CHECK("text")', 17, "string literal"),
    ('ENFORCE(L"a" L"b", "text")', 17, "string literal"),
    ("ENFORCE(n, 3)", 17, "alone is no message"),
    ("ENFORCE(n, 0)", 17, "alone is no message"),
    ("ENFORCE_THROW(Code::kNotFound)", 17, "alone is no message"),
    ("ENFORCE_OK(std::error_code(), 1.5)", 17, "alone is no message"),
    ("ENFORCE_EQ(p, p + 1)", 17, "as text or as addresses"),
    ("char buffer[4] = {}; ENFORCE_EQ(p, buffer)", 17, "as text or as addresses"),
    ('const char a[] = "x", b[] = "y"; ENFORCE_CHECK_NE(a, b)', 17, "as text or as addresses"),
    ('const char (&F(const char*))[2]; ENFORCE_NE(F("x"), p)', 17, "as text or as addresses"),
    ('ENFORCE_LT(p, "m")', 17, "as text or as addresses"),
    ("ENFORCE_EQ(p, 5)", 17, "nullptr_t"),
    ("ENFORCE_INDEX(1.5, 2)", 17, "two integers"),
    ("ENFORCE_NARROW(int, 1.5)", 17, "between integers"),
    ("ENFORCE_THROW(s, 1)", 17, "RuntimeFormat"),
    ("ENFORCE_THROW(errors::Fatal(s, 1))", 17, "RuntimeFormat"),
    ("struct E : FatalError {}; ENFORCE_THROW(errors::Of<E>())", 17, "inherit"),
    ('ENFORCE_THROW(NotFoundError("x"))', 17, "the class would be lost"),
    (
        "struct E : FatalError, std::bad_alloc { using FatalError::FatalError; }; ENFORCE_THROW(errors::Of<E>())",
        17,
        "derive it from the other alone",
    ),
    ("ENFORCE_OR_RETURN(n > 0)", 17, "return"),
    ("[&]() -> int { ENFORCE_RETURN(); }()", 17, "ReturnedError"),
    ("struct E { E(int); }; ENFORCE_THROW(errors::Of<E>())", 17, "ExceptionTraits"),
    ("ENFORCE_OK(n)", 17, "does not know this type"),
    ('ENFORCE_OK(std::error_code(), errors::Fatal("x"))', 17, "the status picks the class"),
    ("ENFORCE_POSIX(n == 0)", 17, "takes the call's result"),
    ('ENFORCE(n > 0, "%d %d", 1)', 20, "DifferentNumberOfArguments"),
    ('ENFORCE_THROW(errors::Fatal("%d", 1, 2))', 20, "DifferentNumberOfArguments"),
    ("ENFORCE_THROW(p, 1)", 20, "constant expression"),
]


class Compile(Installed):
    def compile(self, code, *flags, compiler="g++", standard=17, check=True):
        command = [compiler, f"-std=c++{standard}", "-fsyntax-only", *flags, *self.cflags]
        return run(*command, "-xc++", "-", input=code, check=check)

    def test_misuse_is_rejected_with_its_reason(self):
        def program(statement):
            return f"""#include <enforce/enforce.h>
                #include <enforce/paddle.h>
                #include <enforce/return.h>
                #include <enforce/system.h>
                #include <string>
                using namespace enforce;
                void F(int n, const char* p, std::string s) {{ {statement}; }}"""

        for compiler in COMPILERS:
            self.compile(program('ENFORCE(n > 0, "%s %s", p, s)'), compiler=compiler, standard=20)
            for statement, standard, reason in REJECTED:
                with self.subTest(compiler=compiler, statement=statement):
                    result = self.compile(
                        program(statement), compiler=compiler, standard=standard, check=False
                    )
                    self.assertNotEqual(result.returncode, 0)
                    self.assertIn(reason, result.stderr)

    def awkward_program(self, suffix):
        source = self.dir / f"awkward.{suffix}"
        source.write_text(f"""#include "{ROOT}/tests/core/syntax.h"
            int main(int argc, char**) {{
              syntax::AwkwardOperands({{'a', argc + 2, 2, {{}}, nullptr, 0}});
              argc = syntax::EndsInCheckFalse(argc);
              syntax::Nested(syntax::EndsInFalse(syntax::EndsInThrow(syntax::Unbraced(argc))));
            }}""")
        return source

    def test_awkward_places_build_and_run_with_no_warning(self):
        source = self.awkward_program("cc")
        ways = [
            "-O0",
            "-Og -std=c++20",
            "-O2 -fno-rtti",
            "-O1 -std=gnu++2b -fsanitize=address,undefined",
        ]
        for compiler, way in itertools.product(COMPILERS, ways):
            with self.subTest(compiler=compiler, way=way):
                binary = self.build(*WARNINGS, *way.split(), compiler=compiler, source=source)
                self.assertEqual(run(binary).stderr, "")

    def test_awkward_places_under_nvcc(self):
        if not shutil.which("nvcc"):
            self.skipTest("nvcc is not installed")
        source = self.awkward_program("cu")
        strict = ["-Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror"]
        for standard in [17, 20]:
            with self.subTest(standard=standard):
                run(
                    "nvcc", f"-std=c++{standard}", *strict, *self.cflags, "-c", source, cwd=self.dir
                )

    def test_a_check_in_a_kernel_survives_ndebug(self):
        if not shutil.which("nvcc"):
            self.skipTest("nvcc is not installed")
        flags = ["-std=c++17", "-DNDEBUG", "-O3", "-arch=sm_90", "-ptx", *self.cflags]
        run("nvcc", *flags, ROOT / "tests/gpu/other_unit.cu", cwd=self.dir)
        ptx = (self.dir / "other_unit.ptx").read_text()
        self.assertRegex(ptx[ptx.index(".entry") :], r"(?s)setp\.\w+\.f32.*call.*EnforceTrap")
        self.assertIn("__assertfail", ptx)

    def test_the_short_names_refuse_to_replace_anothers(self):
        result = self.compile("#include <glog/logging.h>\n#include <enforce/check.h>", check=False)
        self.assertEqual(result.stderr.count("error:"), 1)
        self.assertIn("another library defines CHECK", result.stderr)

    def test_the_core_header_is_light_and_keeps_to_its_prefix(self):
        output = self.compile("#include <enforce/enforce.h>", "-E", "-dD").stdout
        self.assertNotRegex(output, r'/(absl/.*|ostream|memory|string|vector)"')
        in_ours = False
        for line in output.splitlines():
            if line.startswith("# "):
                in_ours = "/enforce/" in line
            elif in_ours and line.startswith("#define"):
                self.assertRegex(line, "^#define ENFORCE")

    def test_each_header_compiles_alone_and_without_rtti(self):
        root = self.prefix / "include"
        cuda = pathlib.Path(shutil.which("nvcc") or "none").resolve().parent.parent / "include"
        folders = [cuda, sysconfig.get_path("include"), ROOT / "tests/vendor/arrayfire_stand_in"]
        flags = ["-fno-rtti", *WARNINGS, *(f"-isystem{folder}" for folder in folders)]
        for path in sorted(root.glob("enforce/**/*.h")):
            header = str(path.relative_to(root))
            if re.search(INCLUDED_FIRST_ELSEWHERE, header):
                continue
            with self.subTest(header=header):
                if re.search(f"/cuda/|{NEEDS_NVCC}", header) and not cuda.exists():
                    self.skipTest("the CUDA Toolkit is not installed")
                if path.stem in ("cudnn", "nccl"):
                    theirs = self.compile(f"#include <{path.name}>", *flags, check=False)
                    if theirs.returncode != 0:
                        self.skipTest(f"{path.name} is not installed")
                if re.search(NEEDS_NVCC, header):
                    (self.dir / "alone.cu").write_text(f"#include <{header}>\n")
                    run(
                        "nvcc", "-Werror=all-warnings", *self.cflags, "-c", "alone.cu", cwd=self.dir
                    )
                else:
                    self.compile(f"#include <{header}>", *flags, compiler="clang++")
