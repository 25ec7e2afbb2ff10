// Failures of the CUDA runtime that only a GPU gives.

#include <cstdio>
#include <cstdlib>

#include "enforce/cuda/device.h"
#include "tests/gpu/fixture.h"

namespace enforce {
namespace {

__global__ void Store(int* address) { *address = 1; }

__global__ void BareTrap() { __trap(); }

TEST_F(Gpu, AnIllegalAddressIsSticky) {
  ENFORCE_LAUNCH(Store<<<1, 1>>>(nullptr));
  EXPECT_THAT(Trap(), testing::AllOf(HasSubstr("cudaErrorIllegalAddress"),
                                     HasSubstr("the process must restart"),
                                     HasSubstr("compute-sanitizer")));
  const auto launch = [] { ENFORCE_LAUNCH(Store<<<1, 1>>>(nullptr)); };
  EXPECT_THAT(launch, Raises<FatalError>());
}

TEST_F(Gpu, AMisalignedAddressIsSticky) {
  char* buffer = nullptr;
  ENFORCE_OK(cudaMalloc(&buffer, 64));
  ENFORCE_LAUNCH(Store<<<1, 1>>>(reinterpret_cast<int*>(buffer + 1)));
  EXPECT_THAT(Trap(), HasSubstr("cudaErrorMisalignedAddress"));
}

TEST_F(Gpu, ABareTrapIsSticky) {
  ENFORCE_LAUNCH(BareTrap<<<1, 1>>>());
  EXPECT_THAT(Trap(), HasSubstr("cudaErrorLaunchFailure"));
}

TEST_F(Gpu, ASmallerAllocationFollowsOneThatFailed) {
  int* buffer = nullptr;
  EXPECT_THAT(DOING(ENFORCE_OK(cudaMalloc(&buffer, 1ULL << 50))),
              Raises<CudaException>(testing::Property(&CudaException::is_sticky, false)));
  ENFORCE_OK(cudaMalloc(&buffer, sizeof(int)));
  ENFORCE_LAUNCH(Store<<<1, 1>>>(buffer));
  int stored = 0;
  ENFORCE_OK(cudaMemcpy(&stored, buffer, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(stored, 1);
}

// It is constructed before the runtime starts, and so destroyed after the runtime has gone.
struct LateBuffer {
  ~LateBuffer() {
    if (data != nullptr) std::fputs(ENFORCE_OK_OR_LOG(cudaFree(data)) ? "freed" : "late", stderr);
  }
  void* data = nullptr;
};
__attribute__((init_priority(101))) LateBuffer late_buffer;

TEST_F(Gpu, ADestructorAtExitLogsNothing) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // CUDA does not survive a bare fork.
  const auto program = [] {
    ENFORCE_OK(cudaMalloc(&late_buffer.data, 64));
    std::exit(0);
  };
  EXPECT_EXIT(program(), testing::ExitedWithCode(0), "^late$");
}

}  // namespace
}  // namespace enforce
