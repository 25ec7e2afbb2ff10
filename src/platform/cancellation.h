#ifndef ENFORCE_SRC_PLATFORM_CANCELLATION_H_
#define ENFORCE_SRC_PLATFORM_CANCELLATION_H_

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Puts off the thread's cancellation to the end of a scope. glibc cancels by unwinding, which would
// end the process if it began in a `noexcept` function or met a handler that swallows it.
class CancellationGuard {
 public:
  CancellationGuard() = default;
  CancellationGuard(const CancellationGuard&) = delete;
  CancellationGuard& operator=(const CancellationGuard&) = delete;
  ~CancellationGuard() { Restore(previous_); }

 private:
  static int Disable() noexcept;
  static void Restore(int state) noexcept;

  int previous_ = Disable();
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_CANCELLATION_H_
