#include "enforce/cuda/paddle.h"

#include "tests/support/caught.h"

namespace enforce {
namespace {

__global__ void Check(int n) {
  PADDLE_ENFORCE(n >= 0, "negative");
  PADDLE_ENFORCE(n < 5, "%s is %d", "n", n);
}

TEST(Host, PaddlesGpuMacros) {
  PADDLE_ENFORCE_GPU_SUCCESS(CURAND_STATUS_SUCCESS);
  PADDLE_WARN_GPU_SUCCESS(CUFFT_SUCCESS);
  EXPECT_THAT(DOING(PADDLE_ENFORCE_GPU_SUCCESS(CUBLAS_STATUS_ALLOC_FAILED)),
              Raises<CudaException>());
  Check<<<1, 99999>>>(0);  // It fails with a GPU and without.
  EXPECT_THAT(DOING(PADDLE_ENFORCE_CUDA_LAUNCH_SUCCESS("relu")),
              Raises(HasMessage(EndsWith("relu"))));
}

}  // namespace
}  // namespace enforce
