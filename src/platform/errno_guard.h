#ifndef ENFORCE_SRC_PLATFORM_ERRNO_GUARD_H_
#define ENFORCE_SRC_PLATFORM_ERRNO_GUARD_H_

#include <cerrno>

#include "src/platform/system_errors.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Restores `errno`, and Windows' last error, at the end of a scope.
class ErrnoGuard {
 public:
  ErrnoGuard() = default;
  ErrnoGuard(const ErrnoGuard&) = delete;
  ErrnoGuard& operator=(const ErrnoGuard&) = delete;
  ~ErrnoGuard() { Restore(); }

  void Restore() const {
    errno = errno_;
    SetWindowsError(windows_error_);
  }

 private:
  std::uint32_t windows_error_ = GetWindowsError();
  int errno_ = errno;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_ERRNO_GUARD_H_
