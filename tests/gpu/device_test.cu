// A trap ends the context, so each test runs in a process of its own.

#include <cuda_fp16.h>

#include <cstddef>
#include <string>
#include <thread>
#include <vector>

#include "enforce/cuda/device.h"
#include "tests/support/caught.h"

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
}

TEST(Host, ADeviceCheckIsAnOrdinaryOne) {
  EXPECT_EQ(Halve(4), 2);
  EXPECT_THAT(DOING(Halve(3)), Raises(HasMessage("3 is odd")));
}

bool HasDevice() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

TEST(Host, ALaunchWithNoDeviceThrows) {
  if (HasDevice()) GTEST_SKIP() << "this machine has a GPU";
  const auto launch = [] { ENFORCE_LAUNCH(Gather<<<1, 1>>>(0, 1)); };
  EXPECT_THAT(launch, Raises<UnavailableError>());
  EXPECT_THAT(Caught(launch).what(), HasSubstr("from before this launch"));
}

class Gpu : public testing::Test {
 protected:
  void SetUp() override {
    if (!HasDevice()) GTEST_SKIP() << "there is no GPU";
  }

  static std::string Trap() {
    const auto wait = DOING(ENFORCE_OK(cudaDeviceSynchronize()));
    EXPECT_THAT(wait, Raises<CudaException>(testing::Property(&CudaException::is_sticky, true)));
    EXPECT_THAT(wait, Raises<FatalError>());
    return Caught(wait).what();
  }
};

TEST_F(Gpu, ChecksThatHoldPass) {
  ENFORCE_LAUNCH(EveryForm<<<2, 32>>>(1.0, nullptr));
  ENFORCE_LAUNCH(EveryForm<<<2, 32>>>(__float2half(1), nullptr));
  EXPECT_NO_THROW(ENFORCE_COLLECT(cudaDeviceSynchronize()));
}

TEST_F(Gpu, ATrapNamesTheCheckTheValuesAndTheLaunch) {
  ENFORCE_LAUNCH(Gather<<<2, 32>>>(0, 63));
  EXPECT_THAT(Trap(), testing::AllOf(StartsWith("FatalError: token 63 of 1.5 (at device_test.cu:"),
                                     HasSubstr("index 63 for size 63"),
                                     HasSubstr("block (1, 0, 0), thread (31, 0, 0)"),
                                     HasSubstr("Launched by Gather<<<2, 32>>>(0, 63)")));
}

TEST_F(Gpu, ManyThreadsGiveOneWholeRecord) {
  ENFORCE_LAUNCH(Gather<<<256, 256>>>(1, 1));
  Trap();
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
  for (int request = 0; request < 50; ++request) {
    ENFORCE_LAUNCH(Validate<<<4, 64, 0, cudaStreamPerThread>>>(5, 5));
    EXPECT_TRUE(Fails(DOING(ENFORCE_COLLECT(cudaStreamSynchronize(cudaStreamPerThread)))));
  }
}

TEST_F(Gpu, NoStreamMissesItsFailure) {
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads) thread = std::thread(FailRequests);
  for (std::thread& thread : threads) thread.join();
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

}  // namespace
}  // namespace enforce
