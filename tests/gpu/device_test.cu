// Checks in kernels.

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <dlfcn.h>

#include <cstddef>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include "enforce/cuda/device.h"
#include "tests/gpu/fixture.h"

__global__ void InOtherUnit(float limit);

namespace enforce {
namespace {

__global__ void Gather(int first_id, std::size_t rows) {
  const int id = first_id + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  ENFORCE_DEVICE_INDEX(id, rows, "token %d of %s", id, 1.5F);
}

__global__ void Validate(int id, int rows) {
  ENFORCE_DEVICE_OR_RETURN(id < rows, InvalidArgument, "unknown token %d", id);
}

__host__ __device__ int Halve(int n) {
  ENFORCE_DEVICE(n >= 0);
  ENFORCE_DEVICE_EQ(n % 2, 0U, "%d is odd", n);
  return n / 2;
}

template <class T>
__global__ void EveryForm(T value, const int* pointer) {
  ENFORCE_DEVICE(pointer == nullptr, "%p %s %d %c", pointer, true, std::byte{1}, 'c');
  ENFORCE_DEVICE_NE(value, T(0.0F), "lone");
  ENFORCE_DEVICE_LE(-1, sizeof(T));
  ENFORCE_DEVICE_GT(Halve(4), 1.5);
  ENFORCE_DEVICE_GE(pointer, pointer);
  ENFORCE_DEVICE(!pointer, "%s %s", __nv_fp8_e5m2(1.0F), __float2bfloat16(1.0F));
}

TEST(Host, ADeviceCheckIsAnOrdinaryOne) {
  EXPECT_EQ(Halve(4), 2);
  EXPECT_THAT(DOING(Halve(3)), Raises(HasMessage("3 is odd")));
}

TEST(Host, CudasValueTypesPrint) {
  const __half half = __float2half(1.5F);
  const __nv_bfloat16 brain = __float2bfloat16(0.25F);
  const __nv_fp8_e4m3 tiny(2.0F);
  EXPECT_THAT(DOING(ENFORCE_THROW("%s %s %s %s", half, brain, tiny, dim3(4, 2))),
              Raises(HasMessage("1.5 0.25 2 (4, 2, 1)")));
  ENFORCE_NEAR(half, tiny, 0.5);
  EXPECT_THAT(Caught(DOING(ENFORCE_NEAR(half, brain, brain))).what(), HasSubstr("1.5 and 0.25"));
}

TEST(Host, ALaunchWithNoDeviceThrows) {
  if (HasDevice()) GTEST_SKIP() << "this machine has a GPU";
  const auto launch = [] { ENFORCE_LAUNCH(Gather<<<1, 1>>>(0, 1)); };
  EXPECT_THAT(launch, Raises<UnavailableError>());
  EXPECT_THAT(Caught(launch).what(), HasSubstr("from before this launch"));
}

TEST_F(Gpu, ChecksThatHoldPass) {
  ENFORCE_LAUNCH(EveryForm<<<2, 32>>>(1.0, nullptr));
  ENFORCE_LAUNCH(EveryForm<<<2, 32>>>(__float2half(1), nullptr));
  EXPECT_NO_THROW(ENFORCE_COLLECT(cudaDeviceSynchronize()));
}

TEST_F(Gpu, ATrapNamesTheCheckTheValuesAndTheLaunch) {
  ENFORCE_LAUNCH(Gather<<<2, 32>>>(0, 63));
  EXPECT_THAT(Trap(),
              testing::AllOf(StartsWith("FatalError: token 63 of 1.5 (at device_test.cu:"),
                             HasSubstr("index 63 for size 63"),
                             HasSubstr("block (1, 0, 0), thread (31, 0, 0)"),
                             HasSubstr("This thread's last launch: Gather<<<2, 32>>>(0, 63)")));
}

TEST_F(Gpu, ManyThreadsGiveOneWholeRecord) {
  testing::internal::CaptureStderr();
  ENFORCE_LAUNCH(Gather<<<65536, 256>>>(1, 1));
  Trap();
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::MatchesRegex(
                  "[^\n]*Assertion `id\tis an index below\trows\ttoken %d of %s` failed.\n"));
  const Error error = Caught(DOING(ENFORCE_OK(cudaDeviceSynchronize())));
  ASSERT_EQ(error.operands().size(), 2U);
  EXPECT_THAT(error, HasMessage("token " + std::string(error.operands()[0].value) + " of 1.5"));
}

TEST_F(Gpu, AKernelInAnotherUnit) {
  ENFORCE_LAUNCH(InOtherUnit<<<1, 1>>>(0.25F));
  EXPECT_THAT(Trap(), testing::AllOf(HasSubstr("other_unit.cu:"), HasSubstr("0.5 >= 0.25")));
}

TEST_F(Gpu, WithoutTheMacroItIsAnAssert) {
  Validate<<<1, 1>>>(5, 5);
  EXPECT_THAT(Trap(), HasSubstr("cudaErrorAssert"));
}

TEST_F(Gpu, ARecoverableFailureLeavesTheContext) {
  for (int id = 5; id < 8; ++id) {
    ENFORCE_LAUNCH(Validate<<<64, 256>>>(id, 5));
    EXPECT_THAT(DOING(ENFORCE_COLLECT(cudaDeviceSynchronize())),
                Raises<InvalidArgumentError>(HasMessage("unknown token " + std::to_string(id))));
    ENFORCE_LAUNCH(Validate<<<64, 256>>>(0, 5));
    EXPECT_NO_THROW(ENFORCE_COLLECT(cudaDeviceSynchronize()));
  }
}

void FailRequests() {
  for (int request = 0; request < 2000; ++request) {
    ENFORCE_LAUNCH(Validate<<<4, 64, 0, cudaStreamPerThread>>>(5, 5));
    EXPECT_TRUE(Fails(DOING(ENFORCE_COLLECT(cudaStreamSynchronize(cudaStreamPerThread)))));
  }
}

// Threads fail a few at a time, from different checks.
__global__ void FailRaggedly(unsigned period) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  for (unsigned step = 0; step < 8; ++step) {
    if (id % 2 == 0) {
      ENFORCE_DEVICE_OR_RETURN((id + step) % period != period - 1, OutOfRange, "even %d", id);
    } else {
      ENFORCE_DEVICE_OR_RETURN((id + step) % period != period - 1, OutOfRange, "%d %d", id, step);
    }
  }
}

TEST_F(Gpu, DivergentThreadsAreHeardOnce) {
  for (const unsigned period : {3U, 37U, 1021U, 1024U * 256U}) {
    ENFORCE_LAUNCH(FailRaggedly<<<1024, 256>>>(period));
    EXPECT_THAT(DOING(ENFORCE_COLLECT(cudaDeviceSynchronize())), Raises<OutOfRangeError>());
    EXPECT_NO_THROW(ENFORCE_COLLECT(cudaDeviceSynchronize()));
  }
}

TEST_F(Gpu, NoStreamMissesItsFailure) {
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads) thread = std::thread(FailRequests);
  for (std::thread& thread : threads) thread.join();
}

__global__ void Admit(DeviceHandle request, int id, int rows) {
  ENFORCE_DEVICE_OR_REJECT(request, id < rows, InvalidArgument, "unknown token %d", id);
}

// Those with an odd `id` fail.
void ServeRequests(int id) {
  for (int round = 0; round < 500; ++round) {
    DeviceRequest request;
    ENFORCE_LAUNCH(
        Admit<<<4, 64, 0, cudaStreamPerThread>>>(request.handle(), id, id % 2 == 0 ? 9 : 0));
    const auto collect =
        DOING(ENFORCE_OK(request.Collect(cudaStreamSynchronize(cudaStreamPerThread))));
    if (id % 2 != 0) {
      EXPECT_THAT(collect, Raises(HasMessage("unknown token " + std::to_string(id))));
    }
    EXPECT_FALSE(Fails(collect));
  }
}

TEST_F(Gpu, ConcurrentRequestsAreToldApart) {
  std::vector<std::thread> threads;
  for (int id = 0; id < 4; ++id) threads.emplace_back(ServeRequests, id);
  for (std::thread& thread : threads) thread.join();
}

TEST_F(Gpu, ChecksStillRecoverAfterAReset) {
  for (int round = 0; round < 2; ++round) {
    ServeRequests(1);
    ENFORCE_LAUNCH(Validate<<<1, 1>>>(5, 5));
    EXPECT_THAT(DOING(ENFORCE_COLLECT(cudaDeviceSynchronize())), Raises<InvalidArgumentError>());
    ENFORCE_OK(cudaDeviceReset());
  }
}

// The driver is not linked.
template <class Function>
Function* FromDriver(const char* name, unsigned version = CUDA_VERSION) {
  void* function = nullptr;
#if CUDART_VERSION >= 12050
  ENFORCE_OK(cudaGetDriverEntryPointByVersion(name, &function, version, 0));
#endif
  ENFORCE_NOT_NULL(function, "%s of CUDA %d", name, version);
  return reinterpret_cast<Function*>(function);
}
#define DRIVER(name, ...) ENFORCE_OK(FromDriver<decltype(name)>(#name)(__VA_ARGS__))

void ExpectOwnFailure(int id) {
  ENFORCE_LAUNCH(Validate<<<4, 64>>>(id, 0));
  EXPECT_THAT(DOING(ENFORCE_COLLECT(cudaDeviceSynchronize())),
              Raises(HasMessage("unknown token " + std::to_string(id))));
}

TEST_F(Gpu, ASecondContextHasItsOwnMailboxes) {
  ENFORCE_LAUNCH(Validate<<<1, 1>>>(1, 0));
  for (int id = 2; id < 5; ++id) {
    CUcontext second = nullptr;
    ENFORCE_OK(
        FromDriver<CUresult(CUcontext*, unsigned, CUdevice)>("cuCtxCreate", 3020)(&second, 0, 0));
    ExpectOwnFailure(id);
    ServeRequests(1);
    DRIVER(cuCtxDestroy, second);
  }
  EXPECT_THAT(DOING(ENFORCE_COLLECT(cudaDeviceSynchronize())),
              Raises(HasMessage("unknown token 1")));
}

TEST_F(Gpu, AGreenContextSharesThem) {
  ExpectOwnFailure(1);
  CUdevResource all;
  CUdevResourceDesc description = nullptr;
  CUgreenCtx green = nullptr;
  CUcontext context = nullptr;
  DRIVER(cuDeviceGetDevResource, 0, &all, CU_DEV_RESOURCE_TYPE_SM);
  DRIVER(cuDevResourceGenerateDesc, &description, &all, 1);
  DRIVER(cuGreenCtxCreate, &green, description, 0, CU_GREEN_CTX_DEFAULT_STREAM);
  DRIVER(cuCtxFromGreenCtx, &context, green);
  DRIVER(cuCtxPushCurrent, context);
  ExpectOwnFailure(2);
  DRIVER(cuCtxPopCurrent, &context);
  ExpectOwnFailure(3);
}

TEST_F(Gpu, TheKernelOfAnAbandonedRequestMayStillFail) {
  SetErrorLogger([](const Error&) {});
  cudaStream_t other = nullptr;
  ENFORCE_OK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  for (int round = 0; round < 500; ++round) {
    ENFORCE_LAUNCH(Admit<<<512, 64, 0, other>>>(DeviceRequest().handle(), 99, 0));
    DeviceRequest request;
    ENFORCE_LAUNCH(Admit<<<4, 64, 0, cudaStreamPerThread>>>(request.handle(), 1, 0));
    ASSERT_THAT(DOING(ENFORCE_OK(request.Collect(cudaStreamSynchronize(cudaStreamPerThread)))),
                Raises(HasMessage("unknown token 1")));
  }
}

// The threads of one warp serve different requests.
__global__ void AdmitBatch(DeviceHandle even, DeviceHandle odd) {
  const unsigned id = threadIdx.x % 2;
  ENFORCE_DEVICE_OR_REJECT(id == 0 ? even : odd, id > 1, InvalidArgument, "request %d", id);
}

TEST_F(Gpu, ABatchRejectsEachOfItsRequests) {
  DeviceRequest requests[2];
  ENFORCE_LAUNCH(AdmitBatch<<<64, 64>>>(requests[0].handle(), requests[1].handle()));
  for (int id = 0; id < 2; ++id) {
    EXPECT_THAT(DOING(ENFORCE_OK(requests[id].Collect(cudaDeviceSynchronize()))),
                Raises(HasMessage("request " + std::to_string(id))));
  }
}

__global__ void EveryType(short small, float real, __half half, long long wide) {
  ENFORCE_DEVICE_GT(small, 7U, "%s %s %s %s", real, half, wide, 'c');
}

TEST_F(Gpu, EachTypeKeepsItsValue) {
  ENFORCE_LAUNCH(EveryType<<<1, 1>>>(-2, 0.1F, __float2half(1.5F), -(1LL << 40)));
  EXPECT_THAT(Trap(), testing::AllOf(HasSubstr("0.1 1.5 -1099511627776 c (at"),
                                     HasSubstr("Expected small > 7U, but received -2 <= 7")));
}

TEST_F(Gpu, TheStatusThatALaunchReturnsIsChecked) {
  const auto launch = [] { ENFORCE_LAUNCH(CUresult{CUDA_ERROR_INVALID_HANDLE}); };
  EXPECT_THAT(launch, Raises<InvalidArgumentError>());
}

TEST_F(Gpu, TheFirstLaunchMayBeCaptured) {
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  ENFORCE_OK(cudaStreamCreate(&stream));
  ENFORCE_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  ENFORCE_LAUNCH(Validate<<<1, 32, 0, stream>>>(5, 5));
  ENFORCE_OK(cudaStreamEndCapture(stream, &graph));
  ENFORCE_OK(cudaGraphInstantiate(&executable, graph));
  for (int replay = 0; replay < 2; ++replay) {
    ENFORCE_LAUNCH(cudaGraphLaunch(executable, stream));
    EXPECT_THAT(DOING(ENFORCE_COLLECT(cudaStreamSynchronize(stream))),
                Raises<InvalidArgumentError>());
  }
}

TEST_F(Gpu, EachErrorIsBlamedOnItsOwnCall) {
  const auto launch = [] { ENFORCE_LAUNCH(Validate<<<1, 1>>>(0, 5)); };
  const auto too_large = [] { ENFORCE_LAUNCH(Validate<<<1, 99999>>>(0, 5)); };
  EXPECT_THAT(too_large, Raises<InvalidArgumentError>());
  void* buffer = nullptr;
  EXPECT_THAT(DOING(ENFORCE_OK(cudaMalloc(&buffer, 1ULL << 50))), Raises<ResourceExhaustedError>());
  EXPECT_FALSE(Fails(launch));
  cudaMalloc(&buffer, 1ULL << 50);
  EXPECT_THAT(Caught(launch).what(), HasSubstr("from before this launch"));
}

TEST_F(Gpu, AFailureThatIsNeverCollectedIsLoggedAtExit) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // CUDA does not survive a bare fork.
  const auto program = [] {
    ENFORCE_LAUNCH(Validate<<<1, 1>>>(7, 5));
    ENFORCE_OK(cudaDeviceSynchronize());
    std::exit(0);
  };
  EXPECT_EXIT(program(), testing::ExitedWithCode(0), "unknown token 7.*No ENFORCE_COLLECT");
}

// Spins until the host sets the flag, or for some five seconds, and then says which it was.
__global__ void AwaitFlag(volatile int* flag) {
  for (int polls = 0; polls < 50000 && *flag == 0; ++polls) {
    for (const auto start = clock64(); clock64() - start < 200000;) {
    }
  }
  if (*flag == 0) *flag = -1;
}

void ExpectALaunchNotToWait() {
  int* flag = nullptr;
  ENFORCE_OK(cudaMallocHost(&flag, sizeof(int)));
  *flag = 0;
  AwaitFlag<<<1, 1>>>(flag);
  ENFORCE_LAUNCH(AwaitFlag<<<1, 1>>>(flag));
  std::thread([&] { ENFORCE_LAUNCH(AwaitFlag<<<1, 1>>>(flag)); }).join();
  const DeviceRequest requests[100];
  EXPECT_EQ(__atomic_exchange_n(flag, 1, __ATOMIC_SEQ_CST), 0);
  ENFORCE_COLLECT(cudaDeviceSynchronize());
}

TEST_F(Gpu, ALaterLaunchWaitsForNoKernel) {
  ENFORCE_LAUNCH(Validate<<<1, 1>>>(0, 5));
  ExpectALaunchNotToWait();
}

// CUDA waits for running kernels whenever it loads a module lazily.
TEST(EagerGpu, TheFirstLaunchWaitsForNoKernel) {
  setenv("CUDA_MODULE_LOADING", "EAGER", 1);
  if (!HasDevice()) GTEST_SKIP() << "there is no GPU";
  ExpectALaunchNotToWait();
}

TEST_F(Gpu, APluginThatComesAndGoes) {
  ENFORCE_LAUNCH(Validate<<<1, 1>>>(0, 5));
  for (int id = 1; id < 4; ++id) {
    void* const plugin = dlopen("libdevice_plugin.so", RTLD_NOW);
    ASSERT_NE(plugin, nullptr) << dlerror();
    reinterpret_cast<void (*)(int)>(dlsym(plugin, "Reject"))(id);
    const Error error = Caught(DOING(ENFORCE_COLLECT(cudaDeviceSynchronize())));
    dlclose(plugin);
    EXPECT_THAT(error, HasMessage("the plugin has no layer " + std::to_string(id)));
    EXPECT_THAT(error.what(), HasSubstr("This thread's last launch: FindLayer<<<1, 32>>>(layer)"));
  }
}

}  // namespace
}  // namespace enforce
