"""Real wheels, PyTorch, nanobind and Python's gRPC client, from `./dev extras`."""

import os
import pathlib
import unittest

from harness import ROOT, Installed, publish, run

PREFIX = pathlib.Path(os.environ.get("ENFORCE_PYTHON_PREFIX", "/nowhere"))
PYTHON = PREFIX / "bin" / "python"


@unittest.skipUnless(PYTHON.exists(), "`./dev extras` has not installed PyTorch and nanobind")
class Python(Installed):
    def python(self, script):
        return run(PYTHON, "-c", script, cwd=self.dir).stdout.strip()

    def module(self, name, code, *flags, libs=()):
        include = self.python("import sysconfig; print(sysconfig.get_path('include'))")
        flags = ["-shared", "-fPIC", "-fvisibility=hidden", f"-I{include}", *flags]
        module = self.build_text(code, *flags, name=name, libs=libs)
        module.rename(module.with_suffix(".so"))

    def test_an_operator_that_pytorch_calls(self):
        code = """#include <pybind11/pybind11.h>
            #include <enforce/python.h>
            #include <torch/library.h>
            int64_t Halve(int64_t n) {
              ENFORCE_EQ(n % 2, 0, enforce::errors::InvalidArgument("odd"));
              return n / 2;
            }
            TORCH_LIBRARY(demo, library) { library.def("halve", Halve); }
            PYBIND11_MODULE(ops, module) { enforce::RegisterPybind11(module); }"""
        pybind11 = self.python("import pybind11; print(pybind11.get_include())")
        flags = ["-std=c++20", f"-I{pybind11}", f"-idirafter{PREFIX / 'include'}"]
        libs = [PREFIX / "lib" / f"lib{name}.so" for name in ["torch_cpu", "c10"]]
        self.module("ops", code, *flags, libs=libs)
        output = self.python("""import torch, ops, traceback
try: torch.ops.demo.halve(3)
except ValueError as e: print(type(e).__name__, traceback.extract_tb(e.__traceback__)[-1])
try: torch.ones(2) @ torch.ones(3)
except Exception as e: print(type(e).__name__)""")
        self.assertRegex(
            output, r"^InvalidArgumentError .*ops.cc, line 5 in Halve.*\nRuntimeError$"
        )

    def test_nanobind_under_the_limited_api(self):
        code = """#include <nanobind/nanobind.h>
            #include <enforce/python.h>
            NB_MODULE(nano, module) {
              enforce::RegisterNanobind(module);
              module.def("call", [](nanobind::callable callback) {
                try { callback(); } catch (const nanobind::python_error& e) { ENFORCE_OK(e, "calling"); }
              });
            }"""
        root = pathlib.Path(self.python("import nanobind; print(nanobind.source_dir())")).parent
        includes = [f"-I{root / 'include'}", f"-I{root / 'ext/robin_map/include'}"]
        source = root / "src/nb_combined.cpp"
        self.module("nano", code, "-DPy_LIMITED_API=0x030c0000", *includes, source)
        output = self.python("""import nano
try: nano.call(lambda: open("missing"))
except nano.NotFoundError as e: print(e.message, type(e.__cause__).__name__, e.line)""")
        self.assertEqual(output, "calling FileNotFoundError 6")

    def test_modules_share_classes_and_interpreters_do_not(self):
        code = """#include <enforce/python.h>
            PyObject* Fail(PyObject*, PyObject*) try {
              ENFORCE_THROW(enforce::errors::NotFound("gone"));
            } catch (const std::exception& e) {
              enforce::PythonErrors().Raise(e);
              return nullptr;
            }
            int Execute(PyObject* module) { return enforce::PythonErrors::Export(module) ? 0 : -1; }
            PyMethodDef methods[] = {{"fail", Fail, METH_NOARGS, ""}, {}};
            PyModuleDef_Slot slots[] = {{Py_mod_exec, (void*)Execute},
                {Py_mod_multiple_interpreters, Py_MOD_PER_INTERPRETER_GIL_SUPPORTED}, {}};
            PyModuleDef definition = {PyModuleDef_HEAD_INIT, "NAME", "", 0, methods, slots};
            PyMODINIT_FUNC PyInit_NAME() { return PyModuleDef_Init(&definition); }"""
        for name in ["core", "cuda"]:
            self.module(name, code.replace("NAME", name), "-DPy_LIMITED_API=0x030c0000")
        output = self.python("""import _interpreters
check = '''import sys; sys.path.insert(0, "")
import core, cuda
try: cuda.fail()
except core.NotFoundError as e: print(e.message, flush=True)'''
exec(check)
other = _interpreters.create()
assert _interpreters.run_string(other, check) is None
_interpreters.destroy(other)
exec(check)""")
        self.assertEqual(output.split(), ["gone"] * 3)

    def test_pythons_grpc_client_reads_our_status_and_we_read_its_own(self):
        code = r"""#include <enforce/grpc.h>
            #include <grpcpp/generic/async_generic_service.h>
            #include <grpcpp/grpcpp.h>
            #include <iostream>
            struct Call : grpc::ServerGenericBidiReactor { void OnDone() override { delete this; } };
            // Throws the status that the client sends, and answers with what that became.
            struct Service : grpc::CallbackGenericService {
              grpc::ServerGenericBidiReactor* CreateReactor(grpc::GenericCallbackServerContext* context) override {
                const auto sent = context->client_metadata().find("status-bin")->second;
                auto* call = new Call;
                try {
                  ENFORCE_OK(grpc::Status(grpc::INVALID_ARGUMENT, "InvalidTypeError: caf\xC3\xA9", {sent.data(), sent.size()}));
                } catch (const std::exception& e) { call->Finish(enforce::ToGrpcStatus(e)); }
                return call;
              }
            } service;
            int main() {
              int port = 0;
              auto server = grpc::ServerBuilder().AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
                                .RegisterCallbackGenericService(&service).BuildAndStart();
              std::cout << port << std::endl;
              std::cin.get();
              server->Shutdown();
            }"""
        libs = run("pkg-config", "--libs", "grpc++").stdout.split()
        self.build_text(code, name="server", libs=libs)
        output = self.python(r"""import grpc, json, subprocess
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status
with subprocess.Popen("./server", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
    channel = grpc.insecure_channel(f"127.0.0.1:{int(server.stdout.readline())}", [("grpc.enable_http_proxy", 0)])
    status = status_pb2.Status(code=3, message="text")
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason="QUOTA"))
    for _ in range(2):
        try: channel.unary_unary("/any")(b"", metadata=[("status-bin", status.SerializeToString())], timeout=60)
        except grpc.RpcError as error: reply = rpc_status.from_call(error)
        print(reply.code, ascii(reply.message), json.loads(reply.details[0].value)["category"])
        ours = {"version": 1, "category": 13, "exception.message": "caf\xe9"}
        status.details.add(type_url=reply.details[0].type_url, value=json.dumps(ours).encode())""")
        self.assertEqual(
            output.splitlines(),
            ["3 'InvalidArgumentError: INVALID_ARGUMENT' 1", r"3 'InvalidTypeError: caf\xe9' 13"],
        )

    def test_the_example_wheel_in_a_fresh_environment(self):
        abseil = pathlib.Path(os.environ["ENFORCE_DEPENDENCY_SOURCES"]) / "absl"
        if not abseil.exists():
            self.skipTest("`./dev extras` has not fetched Abseil's source")
        settings = {
            "ENFORCE_GIT_URL": publish(self.dir / "origin"),
            "FETCHCONTENT_SOURCE_DIR_ABSL": abseil,
            "CMAKE_CXX_FLAGS_RELEASE": "-O0",
        }
        options = [f"-Ccmake.define.{name}={value}" for name, value in settings.items()]
        pip = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
        options += ["--no-build-isolation", "--no-index"]
        run(*pip, "wheel", *options, ROOT / "examples/wheel", cwd=self.dir)
        run(PYTHON, "-m", "venv", "--without-pip", self.dir / "fresh")
        fresh = self.dir / "fresh/bin/python"
        run(*pip, "--python", fresh, "install", "--no-index", *self.dir.glob("*.whl"))
        self.assertRegex(
            run(fresh, "-c", "import shapes; shapes.count_rows(7, 2)", check=False).stderr,
            r'core.cc", line 14, in CountRows\n(    .*\n)*'
            r"shapes._core.ShapeError: the last row is not full \(at core.cc:14\)\n"
            r"  Expected elements % columns == 0, but received 1 != 0\n"
            r"  While reshaping 7 elements\n$",
        )
        script = "import shapes; reveal_type(shapes.ShapeError().notes)"
        types = run(PYTHON, "-m", "mypy", "--python-executable", fresh, "-c", script, cwd=self.dir)
        self.assertRegex(types.stdout, r"tuple\[(builtins.)?str, ...\]")
