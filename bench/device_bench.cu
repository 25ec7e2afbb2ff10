// One kernel with each way of checking an index. ptxas gives their registers, and a GPU their
// times.

#undef NDEBUG
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdio>

#include "enforce/cuda/device.h"

namespace {

constexpr int kWidth = 32;
constexpr int kBag = 64;
constexpr int kRows = 4096;
constexpr int kBlocks = 1024;
constexpr int kThreads = 128;

// Sums a bag of embeddings in 32 accumulators.
#define KERNEL(name, check)                                                                   \
  extern "C" __global__ void name(const int* ids, const float* table, int rows, float* out) { \
    const int bag = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);                  \
    float sums[kWidth] = {};                                                                  \
    for (int i = 0; i < kBag; ++i) {                                                          \
      const int id = ids[bag * kBag + i];                                                     \
      check;                                                                                  \
      _Pragma("unroll") for (int j = 0; j < kWidth; ++j) sums[j] += table[id * kWidth + j];   \
    }                                                                                         \
    _Pragma("unroll") for (int j = 0; j < kWidth; ++j) out[bag * kWidth + j] = sums[j];       \
  }

}  // namespace

KERNEL(WithTrap, if (id < 0 || id >= rows) __trap())
KERNEL(WithAssert, assert(id >= 0 && id < rows))
KERNEL(WithEnforce, ENFORCE_DEVICE_INDEX(id, rows, "bag %d, entry %d", bag, i))
KERNEL(WithEnforceOrReturn, ENFORCE_DEVICE_OR_RETURN(id >= 0 && id < rows, OutOfRange, "id %d", id))

__global__ void Empty() {}

namespace {

// The best of nine rounds, in microseconds for each call of `launch`.
template <class Launch>
double Time(int launches, Launch launch) {
  double best = 1e30;
  for (int round = 0; round < 9; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < launches; ++i) launch();
    ENFORCE_COLLECT(cudaDeviceSynchronize());
    const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
    best = std::min(best, took.count() / launches);
  }
  return best;
}

template <class T>
T* Zeros(std::size_t count) {
  T* buffer = nullptr;
  ENFORCE_OK(cudaMalloc(&buffer, count * sizeof(T)));
  ENFORCE_OK(cudaMemset(buffer, 0, count * sizeof(T)));
  return buffer;
}

}  // namespace

int main() {
  cudaDeviceProp device;
  if (cudaGetDeviceProperties(&device, 0) != cudaSuccess)
    return std::puts("SKIPPED: there is no GPU") < 0;
  const int* const ids = Zeros<int>(kBlocks * kThreads * kBag);
  const float* const table = Zeros<float>(kRows * kWidth);
  float* const out = Zeros<float>(kBlocks * kThreads * kWidth);
  const auto time = [&](auto kernel) {
    return Time(50, [&] { ENFORCE_LAUNCH(kernel<<<kBlocks, kThreads>>>(ids, table, kRows, out)); });
  };
  const double trap = time(WithTrap);
  std::printf("%s\nkernel with __trap: %.1f us\n", device.name, trap);
  std::printf("with assert: %.3fx\n", time(WithAssert) / trap);
  std::printf("with ENFORCE_DEVICE_INDEX: %.3fx\n", time(WithEnforce) / trap);
  std::printf("with ENFORCE_DEVICE_OR_RETURN: %.3fx\n", time(WithEnforceOrReturn) / trap);
  const double bare = Time(10000, [] { Empty<<<1, 1>>>(); });
  const double checked = Time(10000, [] { ENFORCE_LAUNCH(Empty<<<1, 1>>>()); });
  std::printf("bare launch: %.2f us\nwith ENFORCE_LAUNCH: %.3fx\n", bare, checked / bare);
}
