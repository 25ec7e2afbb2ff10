#ifndef ENFORCE_SRC_PLATFORM_ERRNO_GUARD_H_
#define ENFORCE_SRC_PLATFORM_ERRNO_GUARD_H_

#include <cerrno>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Restores `errno` at the end of a scope.
class ErrnoGuard {
 public:
  ErrnoGuard() = default;
  ErrnoGuard(const ErrnoGuard&) = delete;
  ErrnoGuard& operator=(const ErrnoGuard&) = delete;
  ~ErrnoGuard() { errno = saved_; }

 private:
  int saved_ = errno;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_ERRNO_GUARD_H_
