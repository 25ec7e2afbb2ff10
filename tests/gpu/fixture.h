#ifndef ENFORCE_TESTS_GPU_FIXTURE_H_
#define ENFORCE_TESTS_GPU_FIXTURE_H_

#include <string>

#include "enforce/cuda/runtime.h"
#include "tests/support/caught.h"

namespace enforce {

inline bool HasDevice() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

// A trap ends the context, so each test runs in a process of its own.
class Gpu : public testing::Test {
 protected:
  void SetUp() override {
    if (!HasDevice()) GTEST_SKIP() << "there is no GPU";
  }

  // Waits for a kernel that ends the context, and returns the error's text.
  static std::string Trap() {
    const auto wait = DOING(ENFORCE_OK(cudaDeviceSynchronize()));
    EXPECT_THAT(wait, Raises<CudaException>(testing::Property(&CudaException::is_sticky, true)));
    EXPECT_THAT(wait, Raises<FatalError>());
    return Caught(wait).what();
  }
};

}  // namespace enforce

#endif  // ENFORCE_TESTS_GPU_FIXTURE_H_
