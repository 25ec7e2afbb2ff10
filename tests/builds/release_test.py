"""The code in the manual of the last release builds, and does what that manual says."""

import importlib.machinery
import re
import shutil
import sys
import sysconfig

from docs_test import PRELUDE
from harness import ROOT, WARNINGS, Installed, run

RELEASE = "6755ab9"

# By a name that an example defines: how to call it, and what that prints.
CALLS = {
    "MatMul": ("Serve();", r"^InvalidArgumentError: cannot multiply by 4 rows .*received 3 != 4"),
    "model_resize": (
        "std::cerr << !model_resize(1) << enforce_status_code(model_resize(0));",
        "^11$",
    ),
    "CountLayers": ("std::cerr << Validate();", "^NOT_FOUND: .*no model"),
    "Replay": (
        """Log(enforce::NotFoundError("x"));
        try { Replay(enforce::ToJson(enforce::NotFoundError("y"))); }
        catch (const enforce::NotFoundError& e) { std::cerr << e.message(); }""",
        r'^\{"version":1,[^\n]*\}\ny$',
    ),
    "ToGrpcStatus": (
        """try { ENFORCE_OK(Serve(65)); }
        catch (const enforce::ResourceExhaustedError& e) { std::cerr << e.message(); }""",
        "^the batch is too large$",
    ),
    "ShapeError": (
        """for (int rank : {9, -1}) try { Reshape(rank); } catch (const ShapeError& e) {
          std::cerr << e.message() << e.location().function << e.trace().empty();
        }""",
        "^rank 9Reshape0negative rankReshape0$",
    ),
    "RuntimeFormat": (
        """for (int rank : {0, 9, 2, 3, 4}) try { Open("%d", rank, enforce::Code::kNotFound); }
        catch (const enforce::Error& e) { std::cerr << int(e.code()) << ' ' << e.message() << ';'; }""",
        "^0 rank 0;1 %d has rank 9;9 %d;2 %d;0 4;$",
    ),
    "LoadLayers": (
        'try { LoadLayers("a", 9); } catch (const std::exception& e) { std::cerr << e.what(); }',
        r"While reading layer 3\n  While loading a$",
    ),
    "LogCallers": ("LogCallers();", r"^#0 LogCallers\(\) at .*main.cc:\d+"),
}
COUNT_LAYERS = 'absl::StatusOr<int> CountLayers() { return absl::NotFoundError("no model"); }'


class Release(Installed):
    def examples(self, language):
        pages = run("git", "grep", "-h", "", RELEASE, "--", "*.md", cwd=ROOT, check=False)
        if pages.returncode != 0:
            self.skipTest(f"this copy does not have the commit {RELEASE}")
        found = re.findall(f"```{language}\n(.*?)```", pages.stdout, re.DOTALL)
        self.assertTrue(found)
        return found

    def test_each_program(self):
        for code in self.examples("cpp"):
            if "PYBIND11_MODULE" in code:
                continue
            name = next(name for name in CALLS if name in code)
            call, output = CALLS[name]
            with self.subTest(name):
                code += COUNT_LAYERS * (name == "CountLayers") + f"\nint main() {{ {call} }}"
                package = {"CountLayers": "absl_statusor", "ToGrpcStatus": "grpc++"}.get(name)
                libs = run("pkg-config", "--libs", package).stdout.split() if package else []
                program = self.build_text(PRELUDE + code, "-g", "-Wall", "-Werror", libs=libs)
                self.assertRegex(run(program).stderr, "(?s)" + output)

    def test_the_python_module(self):
        (code,) = [code for code in self.examples("cpp") if "PYBIND11_MODULE" in code]
        flags = ["-shared", "-fPIC", *WARNINGS, f"-isystem{sysconfig.get_path('include')}"]
        module = self.build_text(code, *flags, "-fvisibility=hidden", name="runtime")
        module.rename(f"{module}{importlib.machinery.EXTENSION_SUFFIXES[0]}")
        script = "from runtime import *; assert issubclass(InvalidArgumentError, ValueError)"
        run(sys.executable, "-c", script, cwd=self.dir)

    def test_each_kernel_compiles(self):
        if not shutil.which("nvcc"):
            self.skipTest("nvcc is not installed")
        for code in self.examples("cuda"):
            (self.dir / "example.cu").write_text(code)
            run("nvcc", "-Werror=all-warnings", *self.cflags, "-c", "example.cu", cwd=self.dir)
