#ifndef ENFORCE_SRC_PLATFORM_CANCELLATION_H_
#define ENFORCE_SRC_PLATFORM_CANCELLATION_H_

#include <pthread.h>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Puts off the thread's cancellation to the end of a scope. glibc cancels by unwinding, which would
// end the process if it began in a `noexcept` function or met a handler that swallows it.
class CancellationGuard {
 public:
  CancellationGuard() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &previous_); }
  CancellationGuard(const CancellationGuard&) = delete;
  CancellationGuard& operator=(const CancellationGuard&) = delete;
  ~CancellationGuard() { pthread_setcancelstate(previous_, nullptr); }

 private:
  int previous_ = PTHREAD_CANCEL_ENABLE;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_CANCELLATION_H_
