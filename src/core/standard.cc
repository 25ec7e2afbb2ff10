#include "enforce/internal/core/standard.h"

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <string>

#include "src/platform/system_errors.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct ErrnoRow {
  int number;
  Code category;
  const char* name;
};

// The C library has the descriptions.
#define ENFORCE_ROW(name, category) {name, Code::category, #name}
constexpr ErrnoRow kRows[] = {
    ENFORCE_ROW(EINVAL, kInvalidArgument),
    ENFORCE_ROW(E2BIG, kInvalidArgument),
    ENFORCE_ROW(EBADF, kInvalidArgument),
    ENFORCE_ROW(EDOM, kInvalidArgument),
    ENFORCE_ROW(EFAULT, kInvalidArgument),
    ENFORCE_ROW(EILSEQ, kInvalidArgument),
    ENFORCE_ROW(ENAMETOOLONG, kInvalidArgument),
    ENFORCE_ROW(ESPIPE, kInvalidArgument),
    ENFORCE_ROW(ENOENT, kNotFound),
    ENFORCE_ROW(ENODEV, kNotFound),
    ENFORCE_ROW(ENXIO, kNotFound),
    ENFORCE_ROW(ESRCH, kNotFound),
    ENFORCE_ROW(ERANGE, kOutOfRange),
    ENFORCE_ROW(EOVERFLOW, kOutOfRange),
    ENFORCE_ROW(EFBIG, kOutOfRange),
    ENFORCE_ROW(EEXIST, kAlreadyExists),
    ENFORCE_ROW(EADDRINUSE, kAlreadyExists),
    ENFORCE_ROW(EALREADY, kAlreadyExists),
    ENFORCE_ROW(ENOMEM, kResourceExhausted),
    ENFORCE_ROW(ENOSPC, kResourceExhausted),
    {kQuotaErrno, Code::kResourceExhausted, "EDQUOT"},
    ENFORCE_ROW(EMFILE, kResourceExhausted),
    ENFORCE_ROW(ENFILE, kResourceExhausted),
    ENFORCE_ROW(ENOBUFS, kResourceExhausted),
    ENFORCE_ROW(EISDIR, kPreconditionNotMet),
    ENFORCE_ROW(ENOTDIR, kPreconditionNotMet),
    ENFORCE_ROW(ENOTEMPTY, kPreconditionNotMet),
    ENFORCE_ROW(ENOTCONN, kPreconditionNotMet),
    ENFORCE_ROW(ECHILD, kPreconditionNotMet),
    ENFORCE_ROW(EACCES, kPermissionDenied),
    ENFORCE_ROW(EPERM, kPermissionDenied),
    ENFORCE_ROW(EROFS, kPermissionDenied),
    ENFORCE_ROW(ETIMEDOUT, kExecutionTimeout),
    ENFORCE_ROW(ENOSYS, kUnimplemented),
    ENFORCE_ROW(ENOTSUP, kUnimplemented),
    ENFORCE_ROW(EAFNOSUPPORT, kUnimplemented),
    ENFORCE_ROW(EXDEV, kUnimplemented),
    ENFORCE_ROW(EAGAIN, kUnavailable),
    ENFORCE_ROW(EBUSY, kUnavailable),
    ENFORCE_ROW(EINTR, kUnavailable),
    ENFORCE_ROW(EINPROGRESS, kUnavailable),
    ENFORCE_ROW(EPIPE, kUnavailable),
    ENFORCE_ROW(ECONNREFUSED, kUnavailable),
    ENFORCE_ROW(ECONNRESET, kUnavailable),
    ENFORCE_ROW(ECONNABORTED, kUnavailable),
    ENFORCE_ROW(EHOSTUNREACH, kUnavailable),
    ENFORCE_ROW(ENETDOWN, kUnavailable),
    ENFORCE_ROW(ENETUNREACH, kUnavailable),
    ENFORCE_ROW(ECANCELED, kCancelled),
    ENFORCE_ROW(EIO, kExternal),
};
#undef ENFORCE_ROW

}  // namespace

void DescribeErrorCode(const std::error_code& code, StatusReport& report) noexcept {
  if constexpr (kHasWindowsErrors) {
    if (code.category() == std::system_category())
      return DescribeWindowsError(static_cast<std::uint32_t>(code.value()), report);
  }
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
