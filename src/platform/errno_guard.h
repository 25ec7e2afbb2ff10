#ifndef ENFORCE_SRC_PLATFORM_ERRNO_GUARD_H_
#define ENFORCE_SRC_PLATFORM_ERRNO_GUARD_H_

#include <cerrno>

namespace enforce::internal {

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

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_PLATFORM_ERRNO_GUARD_H_
