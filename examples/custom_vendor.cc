// Teaches ENFORCE_OK the status of a made-up accelerator.

#include <enforce/enforce.h>

#include <iostream>

enum class NpuStatus { kOk, kNoMemory, kOverheated };
NpuStatus NpuAllocate(int gigabytes) {
  return gigabytes > 8 ? NpuStatus::kNoMemory : NpuStatus::kOk;
}

template <>
struct enforce::StatusTraits<NpuStatus> {
  static bool IsOk(NpuStatus status) { return status == NpuStatus::kOk; }
  static void Describe(NpuStatus status, StatusReport& report) {
    if (status == NpuStatus::kNoMemory) {
      report.Set("NPU", 1, "kNoMemory", "out of memory", Code::kResourceExhausted);
    } else {
      report.Set("NPU", 2, "kOverheated", "the chip is too hot", Code::kUnavailable);
    }
  }
};

int main() {
  try {
    ENFORCE_OK(NpuAllocate(16), "loading the weights");
  } catch (const enforce::ResourceExhaustedError& error) {
    std::cout << error.what() << '\n';
  }
}
