// Kernels with each way of checking an index. ptxas gives their registers, and a GPU their times.

#undef NDEBUG
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdio>
#include <functional>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "enforce/cuda/device.h"

namespace {

constexpr int kWidth = 32;
constexpr int kBag = 64;
constexpr int kRows = 4096;
constexpr int kThreads = 128;
constexpr int kBags = 1024 * kThreads;
constexpr int kIds = kBags * kBag;

}  // namespace

// `Bag` sums a bag of embeddings in 32 accumulators. `Gather` does little but check.
#define KERNELS(name, check)                                                                       \
  extern "C" __global__ void Bag##name(const int* ids, const float* table, int rows, float* out) { \
    const int thread = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);                    \
    float sums[kWidth] = {};                                                                       \
    for (int i = 0; i < kBag; ++i) {                                                               \
      const int id = ids[thread * kBag + i];                                                       \
      check;                                                                                       \
      _Pragma("unroll") for (int j = 0; j < kWidth; ++j) sums[j] += table[id * kWidth + j];        \
    }                                                                                              \
    _Pragma("unroll") for (int j = 0; j < kWidth; ++j) out[thread * kWidth + j] = sums[j];         \
  }                                                                                                \
  extern "C" __global__ void Gather##name(const int* ids, const float* table, int rows,            \
                                          float* out) {                                            \
    const int thread = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);                    \
    [[maybe_unused]] const int i = 0;                                                              \
    const int id = ids[thread];                                                                    \
    check;                                                                                         \
    out[thread] = table[id];                                                                       \
  }

KERNELS(WithTrap, if (id < 0 || id >= rows) __trap())
KERNELS(WithAssert, assert(id >= 0 && id < rows))
KERNELS(WithEnforce, ENFORCE_DEVICE_INDEX(id, rows, "bag %d, entry %d", thread, i))
KERNELS(WithEnforceOrReturn,
        ENFORCE_DEVICE_OR_RETURN(id >= 0 && id < rows, OutOfRange, "id %d", id))

// As a kernel's parameters are, it is in constant memory.
__constant__ enforce::DeviceHandle request;
KERNELS(WithEnforceOrReject,
        ENFORCE_DEVICE_OR_REJECT(request, id >= 0 && id < rows, OutOfRange, "id %d", id))

__global__ void Empty() {}

namespace {

using Kernel = void (*)(const int* ids, const float* table, int rows, float* out);

struct Contender {
  const char* name;
  std::function<void()> run;
};

// Prints the median time of each, and its ratio to the first's. They take turns, since a GPU's
// clock changes as it warms.
void Compare(const char* title, int runs, const std::vector<Contender>& contenders) {
  constexpr int kRounds = 101;
  std::vector<std::vector<double>> times(contenders.size());
  for (std::size_t turn = 0; turn < kRounds * contenders.size(); ++turn) {
    const std::size_t index = turn % contenders.size();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < runs; ++i) contenders[index].run();
    ENFORCE_COLLECT(cudaDeviceSynchronize());
    const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
    times[index].push_back(took.count() / runs);
  }
  std::printf("\n%s\n", title);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    std::sort(times[i].begin(), times[i].end());
    const double median = times[i][kRounds / 2];
    std::printf("  %-28s %10.2f us %8.3fx\n", contenders[i].name, median,
                median / times[0][kRounds / 2]);
  }
}

template <class T>
T* OnDevice(const std::vector<T>& values) {
  T* buffer = nullptr;
  ENFORCE_OK(cudaMalloc(&buffer, values.size() * sizeof(T)));
  ENFORCE_OK(cudaMemcpy(buffer, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return buffer;
}

std::vector<int> RandomIds() {
  std::vector<int> ids(kIds);
  std::minstd_rand random;
  for (int& id : ids) id = static_cast<int>(random() % kRows);
  return ids;
}

}  // namespace

int main() {
  cudaDeviceProp device;
  if (cudaGetDeviceProperties(&device, 0) != cudaSuccess) {
    return std::puts("SKIPPED: there is no GPU") < 0;
  }
  std::puts(device.name);
  const int* const ids = OnDevice(RandomIds());
  const float* const table = OnDevice(std::vector<float>(kRows * kWidth));
  float* const out = OnDevice(std::vector<float>(kIds));
  const auto launch = [=](Kernel kernel, int threads, int rows = kRows) {
    return [=] { ENFORCE_LAUNCH(kernel<<<threads / kThreads, kThreads>>>(ids, table, rows, out)); };
  };
  Compare("Embedding bags", 5,
          {{"__trap", launch(BagWithTrap, kBags)},
           {"assert", launch(BagWithAssert, kBags)},
           {"ENFORCE_DEVICE_INDEX", launch(BagWithEnforce, kBags)},
           {"ENFORCE_DEVICE_OR_RETURN", launch(BagWithEnforceOrReturn, kBags)},
           {"ENFORCE_DEVICE_OR_REJECT", launch(BagWithEnforceOrReject, kBags)}});
  Compare("Gather", 100,
          {{"__trap", launch(GatherWithTrap, kIds)},
           {"assert", launch(GatherWithAssert, kIds)},
           {"ENFORCE_DEVICE_INDEX", launch(GatherWithEnforce, kIds)},
           {"ENFORCE_DEVICE_OR_RETURN", launch(GatherWithEnforceOrReturn, kIds)},
           {"ENFORCE_DEVICE_OR_REJECT", launch(GatherWithEnforceOrReject, kIds)}});

  const auto bare = [] { Empty<<<1, 1>>>(); };
  const auto checked = [] { ENFORCE_LAUNCH(Empty<<<1, 1>>>()); };
  Compare("Launching an empty kernel", 2000, {{"bare", bare}, {"ENFORCE_LAUNCH", checked}});
  const auto on_threads = [](auto launch) {
    return [=] {
      std::vector<std::thread> threads(4);
      for (std::thread& thread : threads) {
        thread = std::thread([=] {
          for (int i = 0; i < 1000; ++i) launch();
          ENFORCE_COLLECT(cudaStreamSynchronize(nullptr));
        });
      }
      for (std::thread& thread : threads) thread.join();
    };
  };
  Compare("Launching it 1,000 times on each of 4 threads", 1,
          {{"bare", on_threads(bare)}, {"ENFORCE_LAUNCH", on_threads(checked)}});
  const auto wait = [&] { bare(), cudaStreamSynchronize(nullptr); };
  const auto collect = [&] {
    checked();
    ENFORCE_COLLECT(cudaStreamSynchronize(nullptr));
  };
  const auto with_request = [&] {
    enforce::DeviceRequest own;
    checked();
    ENFORCE_OK(own.Collect(cudaStreamSynchronize(nullptr)));
  };
  Compare("Launching it and waiting", 1000,
          {{"bare", wait}, {"ENFORCE_COLLECT", collect}, {"DeviceRequest", with_request}});

  for (const int threads : {kThreads, kBags, kIds}) {
    const auto request = [&](int rows) {
      return [run = launch(GatherWithEnforceOrReturn, threads, rows)] {
        try {
          run();
          ENFORCE_COLLECT(cudaStreamSynchronize(nullptr));
        } catch (const enforce::OutOfRangeError&) {
        }
      };
    };
    Compare(("A request of " + std::to_string(threads) + " threads").c_str(), 3,
            {{"all pass", request(kRows)}, {"all fail", request(0)}});
  }
}
