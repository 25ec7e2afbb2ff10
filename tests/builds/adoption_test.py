"""Projects that have their own status or class, or no exceptions. The recipes are the manual's."""

import os
import pathlib
import signal

from docs_test import PRELUDE, examples
from harness import COMPILERS, WARNINGS, Installed, run

ORT = pathlib.Path(os.environ.get("ONNXRUNTIME_ROOT", "/nowhere"))
NEIGHBOURS = pathlib.Path(os.environ.get("ENFORCE_NEIGHBOURS_PREFIX", "/nowhere"))
PYTHON = pathlib.Path(os.environ.get("ENFORCE_PYTHON_PREFIX", "/nowhere"))

# The header of `Status` is the real one. Its library does not export these members.
ORT_STATUS = """namespace onnxruntime::common {
    Status::Status(StatusCategory category, int code, const char* text)
        : state_(new State(category, code, text)) {}
    int Status::Code() const noexcept { return state_->code; }
    const std::string& Status::ErrorMessage() const noexcept { return state_->msg; }
    }"""


def recipe(name):
    (code,) = [code for _, code in examples("cpp") if name in code]
    return code


def catching(statement, exception):
    return (
        f"try {{ {statement}; }} catch (const {exception}& e) {{ std::cout << e.what() << '|'; }}"
    )


class Recipes(Installed):
    def output_of(self, code, main, prefix=None, library=None, folder=""):
        flags, libs = ["-std=c++20", *WARNINGS], []
        if prefix:
            if not prefix.exists():
                self.skipTest("`./dev extras` installs what this needs")
            flags.append(f"-idirafter{prefix / 'include' / folder}")
        if library:
            libs = [prefix / "lib" / library, f"-Wl,-rpath,{prefix / 'lib'}"]
        program = f"{PRELUDE}{code}\nint main() {{ {main} }}"
        return run(self.build_text(program, *flags, libs=libs)).stdout

    def test_onnx_runtimes_status(self):
        code = recipe("onnxruntime::Status Compute") + ORT_STATUS
        code += "onnxruntime::Status Outer(int n) { ENFORCE_OK_OR_RETURN(Compute(n)); return {}; }"
        main = "std::cout << Outer(4).IsOK() << Outer(3).Code() << Outer(3).ErrorMessage() << '|';"
        main += catching("ENFORCE_OK(Outer(3))", "enforce::VendorError")
        self.assertRegex(
            self.output_of(code, main, ORT, folder="onnxruntime"),
            r"^12InvalidArgumentError: not an image .*\n.*received 3 != 4\|ExternalError: .*image",
        )

    def test_arrows_status_and_result(self):
        code = """arrow::Result<std::string> Name(int rows) {
              ENFORCE_OK_OR_RETURN(rows == 0 ? arrow::Status::KeyError("none") : arrow::Status());
              ENFORCE_ASSIGN_OR_RETURN(const int half, Halve(rows));
              return std::to_string(half);
            }"""
        main = "std::cout << *Name(8) << Name(0).status() << '|' << Name(3).status();"
        self.assertRegex(
            self.output_of(recipe("arrow::Result<int>") + code, main, NEIGHBOURS, "libarrow.so"),
            r"^4Key error: none\|Invalid: Error: check failed .*\n  Expected rows % 2 == 0, .*1 != 0$",
        )

    def test_onnx_runtimes_handlers_still_catch(self):
        main = catching("Run(9)", "onnxruntime::OnnxRuntimeException")
        self.assertRegex(
            self.output_of(recipe("#undef ORT_ENFORCE"), main, ORT, folder="onnxruntime"),
            r"main.cc:\d+ Run .*rank 9 is too high.*\n  Expected rank < 9",
        )

    def test_pytorchs_handlers_still_catch(self):
        join = recipe("#undef ORT_ENFORCE").split("\n\n")[1]
        main = catching('TORCH_CHECK(1 > 2, "rank ", 1)', "c10::Error")
        self.assertRegex(
            self.output_of(f"{join}\n{recipe('#undef TORCH_CHECK')}", main, PYTHON, "libc10.so"),
            r"rank 1 .*\n  Expected 1 > 2",
        )

    def test_dmlcs_handlers_still_catch(self):
        main = "".join(catching(f"Train({labels})", "dmlc::Error") for labels in [-1, 3, 4])
        self.assertRegex(
            self.output_of(recipe("dmlc/logging.h"), main),
            r"^Error: no labels \(.*\)\|Error: one label for each row .*\n.*received 3 != 4\|$",
        )

    def test_an_enum_has_its_name_with_magic_enum(self):
        code = """enum class Own { kA };
            std::ostream& operator<<(std::ostream& out, Own) { return out << "own"; }
            enum class Far { kAway = 100000 };"""
        main = catching("Multiply(DType::kHalf)", "enforce::Error")
        main += """std::cout << errors::Unknown("%d %s %s %s %s %s", DType::kHalf, DType(7), Own::kA,
            Far::kAway, std::byte(65), enforce::Code::kFatal).text();"""
        self.assertRegex(
            self.output_of(recipe("enforce/magic_enum.h") + code, main, NEIGHBOURS),
            r"received kHalf != kFloat\|10 7 own 100000 65 FatalError$",
        )


class NoExceptions(Installed):
    def test_checks_return_into_each_status(self):
        code = """#include <absl/status/status.h>
            #include <enforce/return.h>
            #include <enforce/c_api.h>
            #include <enforce/grpc.h>
            #include <enforce/report.h>
            #include <enforce/shape.h>
            #include <cstdio>
            std::expected<int, enforce::Error> Inner(std::vector<int> dims) {
              ENFORCE_EQ_OR_RETURN(dims, enforce::Shape(2), enforce::errors::NotFound("gone"));
              return 1;
            }
            absl::Status Middle() { ENFORCE_OK_OR_RETURN(Inner({3})); return {}; }
            enforce_status* Outer() { ENFORCE_OK_OR_RETURN(Middle()); return nullptr; }
            grpc::Status Serve() { ENFORCE_OK_OR_RETURN(Outer()); return {}; }
            int main() {
              std::printf("%s|%s", Serve().error_message().c_str(), enforce::Report(Middle()).c_str());
            }"""
        libs = run("pkg-config", "--libs", "absl_statusor", "grpc++").stdout.split()
        flags = ["-std=c++23", "-g", "-fno-exceptions", "-fno-rtti", *WARNINGS]
        for compiler in COMPILERS:
            with self.subTest(compiler=compiler):
                self.assertRegex(
                    run(self.build_text(code, *flags, compiler=compiler, libs=libs)).stdout,
                    r"(?s)^NotFoundError: gone\|NotFoundError: gone .*dimension 0: 3 and 2.*#0 Inner",
                )

    def test_a_check_that_would_throw_reports_and_aborts(self):
        code = """#include <enforce/paddle.h>
            #include <enforce/report.h>
            #include <enforce/system.h>
            int main(int, char** argv) {
              if (argv[2]) enforce::InstallCrashHandler();
              const int way = *argv[1] - '0';
              ENFORCE_NE(way, 0);
              ENFORCE_NE(std::to_string(way), "1");
              ENFORCE_CHECK(way != 2) << "streamed";
              ENFORCE_POSIX(way == 3 ? -1 : 0);
              ENFORCE_NARROW(unsigned, way == 4 ? -1 : 0);
              PADDLE_ENFORCE_NE(way, 5, common::errors::NotFound("gone"));
            }"""
        binary = self.build_text(code, "-g", "-fno-exceptions")
        for way in range(6):
            result = run(binary, way, *["handler"] * (way % 2), check=False)
            self.assertEqual(result.returncode, -signal.SIGABRT)
            self.assertRegex(result.stderr, rf"(?s)^Uncaught .*> +{way + 7} \|.*#0 main at")
            self.assertNotIn("SIGABRT", result.stderr)
