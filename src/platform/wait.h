#ifndef ENFORCE_SRC_PLATFORM_WAIT_H_
#define ENFORCE_SRC_PLATFORM_WAIT_H_

#include <chrono>
#include <ctime>

#include "src/platform/cancellation.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Leaves `errno` alone.
inline void Nap() {
  const CancellationGuard guard;
  constexpr timespec kNap = {0, 50'000};
  clock_nanosleep(CLOCK_MONOTONIC, 0, &kNap, nullptr);
}

// For a wait that is short, unless this thread holds a lock of the loader's or the program's that
// the other one needs. Giving up after a second is then what ends the deadlock.
template <class Condition>
bool WaitBrieflyFor(Condition condition) {
  if (condition()) return true;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  while (std::chrono::steady_clock::now() < deadline) {
    Nap();
    if (condition()) return true;
  }
  return false;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_WAIT_H_
