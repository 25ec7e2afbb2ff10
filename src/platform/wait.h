#ifndef ENFORCE_SRC_PLATFORM_WAIT_H_
#define ENFORCE_SRC_PLATFORM_WAIT_H_

#include <chrono>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Sleeps for about the shortest time that the system allows. It leaves `errno` alone, and is no
// point of cancellation.
void Nap() noexcept;

// For a wait that is short, unless this thread holds a lock of the loader's or the program's that
// the other one needs. Giving up is then what ends the deadlock.
template <class Condition>
bool WaitBrieflyFor(Condition condition, std::chrono::nanoseconds limit = std::chrono::seconds(1)) {
  if (condition()) return true;
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (std::chrono::steady_clock::now() < deadline) {
    Nap();
    if (condition()) return true;
  }
  return false;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_WAIT_H_
