#include "enforce/internal/core/standard.h"

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <new>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <variant>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct ErrnoRow {
  int number;
  Code category;
  const char* name;
};

// The C library has the descriptions.
#define ENFORCE_ERRNO(name, category) \
  { name, Code::category, #name }
constexpr ErrnoRow kRows[] = {
    ENFORCE_ERRNO(EINVAL, kInvalidArgument),
    ENFORCE_ERRNO(E2BIG, kInvalidArgument),
    ENFORCE_ERRNO(EBADF, kInvalidArgument),
    ENFORCE_ERRNO(EDOM, kInvalidArgument),
    ENFORCE_ERRNO(EFAULT, kInvalidArgument),
    ENFORCE_ERRNO(EILSEQ, kInvalidArgument),
    ENFORCE_ERRNO(ENAMETOOLONG, kInvalidArgument),
    ENFORCE_ERRNO(ESPIPE, kInvalidArgument),
    ENFORCE_ERRNO(ENOENT, kNotFound),
    ENFORCE_ERRNO(ENODEV, kNotFound),
    ENFORCE_ERRNO(ENXIO, kNotFound),
    ENFORCE_ERRNO(ESRCH, kNotFound),
    ENFORCE_ERRNO(ERANGE, kOutOfRange),
    ENFORCE_ERRNO(EOVERFLOW, kOutOfRange),
    ENFORCE_ERRNO(EFBIG, kOutOfRange),
    ENFORCE_ERRNO(EEXIST, kAlreadyExists),
    ENFORCE_ERRNO(EADDRINUSE, kAlreadyExists),
    ENFORCE_ERRNO(EALREADY, kAlreadyExists),
    ENFORCE_ERRNO(ENOMEM, kResourceExhausted),
    ENFORCE_ERRNO(ENOSPC, kResourceExhausted),
    ENFORCE_ERRNO(EDQUOT, kResourceExhausted),
    ENFORCE_ERRNO(EMFILE, kResourceExhausted),
    ENFORCE_ERRNO(ENFILE, kResourceExhausted),
    ENFORCE_ERRNO(ENOBUFS, kResourceExhausted),
    ENFORCE_ERRNO(EISDIR, kPreconditionNotMet),
    ENFORCE_ERRNO(ENOTDIR, kPreconditionNotMet),
    ENFORCE_ERRNO(ENOTEMPTY, kPreconditionNotMet),
    ENFORCE_ERRNO(ENOTCONN, kPreconditionNotMet),
    ENFORCE_ERRNO(ECHILD, kPreconditionNotMet),
    ENFORCE_ERRNO(EACCES, kPermissionDenied),
    ENFORCE_ERRNO(EPERM, kPermissionDenied),
    ENFORCE_ERRNO(EROFS, kPermissionDenied),
    ENFORCE_ERRNO(ETIMEDOUT, kExecutionTimeout),
    ENFORCE_ERRNO(ENOSYS, kUnimplemented),
    ENFORCE_ERRNO(ENOTSUP, kUnimplemented),
    ENFORCE_ERRNO(EAFNOSUPPORT, kUnimplemented),
    ENFORCE_ERRNO(EXDEV, kUnimplemented),
    ENFORCE_ERRNO(EAGAIN, kUnavailable),
    ENFORCE_ERRNO(EBUSY, kUnavailable),
    ENFORCE_ERRNO(EINTR, kUnavailable),
    ENFORCE_ERRNO(EINPROGRESS, kUnavailable),
    ENFORCE_ERRNO(EPIPE, kUnavailable),
    ENFORCE_ERRNO(ECONNREFUSED, kUnavailable),
    ENFORCE_ERRNO(ECONNRESET, kUnavailable),
    ENFORCE_ERRNO(ECONNABORTED, kUnavailable),
    ENFORCE_ERRNO(EHOSTUNREACH, kUnavailable),
    ENFORCE_ERRNO(ENETDOWN, kUnavailable),
    ENFORCE_ERRNO(ENETUNREACH, kUnavailable),
    ENFORCE_ERRNO(ECANCELED, kCancelled),
    ENFORCE_ERRNO(EIO, kExternal),
};
#undef ENFORCE_ERRNO

template <class... Classes>
bool IsAnyOf(const std::exception& exception) {
  return ((dynamic_cast<const Classes*>(&exception) != nullptr) || ...);
}

}  // namespace

Code NaturalCode(const std::exception& exception) noexcept {
  if (IsAnyOf<std::bad_alloc>(exception)) return Code::kResourceExhausted;
  if (IsAnyOf<std::invalid_argument, std::domain_error>(exception)) return Code::kInvalidArgument;
  if (IsAnyOf<std::out_of_range, std::length_error, std::range_error, std::overflow_error,
              std::underflow_error>(exception)) {
    return Code::kOutOfRange;
  }
  if (IsAnyOf<std::bad_cast, std::bad_variant_access>(exception)) return Code::kInvalidType;
  return Code::kUnknown;
}

void DescribeErrorCode(const std::error_code& code, StatusReport& report) noexcept {
  const std::error_condition condition = code.default_error_condition();
  const ErrnoRow* const row =
      std::find_if(std::begin(kRows), std::end(kRows), [&](const ErrnoRow& r) {
        return r.number == condition.value() && condition.category() == std::generic_category();
      });
  const bool is_known = row != std::end(kRows);
  const bool is_errno =
      code.category() == std::generic_category() || code.category() == std::system_category();
  std::string description;
  try {
    description = code.message();
  } catch (const std::exception&) {  // The category matters more.
  }
  report.Set(is_errno ? "POSIX" : code.category().name(), code.value(),
             is_errno && is_known ? row->name : "", description,
             is_known ? row->category : Code::kExternal);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
