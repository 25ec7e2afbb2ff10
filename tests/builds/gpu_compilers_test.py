"""The GPU headers under compilers other than the toolkit's own nvcc."""

import os
import pathlib
import shutil

from harness import ROOT, Installed, run

CUDA12 = pathlib.Path(os.environ.get("ENFORCE_CUDA12_PREFIX", "/nowhere"))
KERNELS = """#include <cuda_fp16.h>
    #include <enforce/cuda/device.h>
    __host__ __device__ int Halve(int n) { ENFORCE_DEVICE_EQ(n % 2, 0, "%d", n); return n / 2; }
    __global__ void Kernel(enforce::DeviceHandle request, int n, __half scale) {
      ENFORCE_DEVICE_INDEX(Halve(n), blockDim.x, "scale %s", scale);
      ENFORCE_DEVICE_OR_RETURN(n > 0, InvalidArgument, "none");
      ENFORCE_DEVICE_OR_REJECT(request, n < 9, OutOfRange, "%d", n);
    }
    void Serve(int n, __half scale) {
      enforce::DeviceRequest request;
      ENFORCE_NEAR(scale, 1, 0.5);
      ENFORCE_LAUNCH(Kernel<<<1, 32>>>(request.handle(), Halve(n), scale));
      ENFORCE_OK(request.Collect(cudaDeviceSynchronize()));
    }"""
AS_IN_PYTORCH = ["-D__CUDA_NO_HALF_CONVERSIONS__", "-D__CUDA_NO_HALF_OPERATORS__"]


class GpuCompilers(Installed):
    def compile(self, compiler, source, *flags):
        if not shutil.which(compiler):
            self.skipTest(f"{compiler} is not installed; see `./dev extras`")
        if isinstance(source, str):
            (self.dir / "main.cu").write_text(source)
            source = "main.cu"
        run(
            compiler, "-std=c++17", *flags, *self.cflags, "-c", source, "-o", "main.o", cwd=self.dir
        )

    def nvcc_12(self, source, *flags):
        self.compile(
            CUDA12 / "bin" / "nvcc", source, "-ccbin=g++-12", "-Werror=all-warnings", *flags
        )

    def test_the_gpu_tests_under_nvcc_12_for_its_default_gpu(self):
        for name in ["device_test.cu", "runtime_test.cu"]:
            self.nvcc_12(ROOT / "tests" / "gpu" / name, f"-I{ROOT}")

    def test_no_function_that_calls_the_runtime_can_bind_to_another_librarys(self):
        self.nvcc_12(KERNELS, *AS_IN_PYTORCH)
        symbols = run("readelf", "-sWC", self.dir / "main.o").stdout
        self.assertRegex(symbols, "HIDDEN .*BeforeLaunch")
        self.assertNotRegex(
            symbols,
            r"FUNC +WEAK +DEFAULT .*(cudaError|Launch|Runtime|OwnCalls|Request::DeviceR).*enforce",
        )
        self.assertNotRegex(
            symbols, r"FUNC +WEAK +DEFAULT .*enforce.*(cudaError|Launch|Runtime|OwnCalls)"
        )

    def test_clangs_cuda_mode(self):
        if not CUDA12.exists():
            self.skipTest("CUDA 12 is not installed; see `./dev extras`")
        # Clang wants the layout of NVIDIA's own installer.
        toolkit = self.dir / "cuda"
        toolkit.mkdir()
        for name in ["bin", "nvvm", "lib", "targets/x86_64-linux/include"]:
            (toolkit / pathlib.Path(name).name).symlink_to(CUDA12 / name)
        for gpu in ["sm_52", "sm_90"]:
            flags = [
                f"--cuda-path={toolkit}",
                f"--offload-arch={gpu}",
            ]
            self.compile("clang++-22", KERNELS, "-O2", "-Wall", "-Werror", *flags)

    def test_host_checks_under_hipcc(self):
        code = """#include <hip/hip_runtime.h>
            #include <enforce/hip/runtime.h>
            __global__ void Kernel() {}
            void Serve(int n) {
              ENFORCE_CONTEXT("serving %d", n);
              ENFORCE_GT(n, 0, enforce::errors::InvalidArgument("%d", n));
              Kernel<<<n, 1>>>();
              ENFORCE_OK(hipGetLastError());
            }"""
        self.compile("hipcc", code, "--offload-arch=gfx906")
