// Any exception as an `Error`, for the headers that take one to another language.

#ifndef ENFORCE_INTERNAL_BOUNDARY_ANY_EXCEPTION_H_
#define ENFORCE_INTERNAL_BOUNDARY_ANY_EXCEPTION_H_

#include <exception>
#include <string_view>

#include "enforce/exception.h"
#include "enforce/internal/core/chain.h"  // IWYU pragma: export
#include "enforce/internal/platform/attributes.h"
#include "enforce/status.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// An `Error` as it is. Any other exception gets its natural category, such as `kOutOfRange` for
// `std::out_of_range`, and has its `what()` as the message. A nested exception becomes the cause.
ENFORCE_INTERNAL_EXPORT Error AsError(const std::exception& exception) noexcept;
ENFORCE_INTERNAL_EXPORT Error AsError(const Link& link) noexcept;
Error AsError(const std::exception_ptr& exception) noexcept;

// What an error has beyond the members of `Error`, whatever class it has been copied into.
struct Extras {
  std::string_view what;    // Without the trace.
  std::string_view origin;  // Empty if it is not a vendor's.
  std::string_view vendor;
  std::string_view native_name;
  int native_code;
  bool sticky;
  bool is_remote;
  bool has_remote_trace;
};
ENFORCE_INTERNAL_EXPORT Extras ExtrasOf(const Error& error) noexcept;

// `what()` without the trace, and without the name of the class before it.
ENFORCE_INTERNAL_EXPORT std::string_view WithoutClassName(const Error& error) noexcept;

// Gives the error that `ENFORCE_OK` throws a cause.
ENFORCE_INTERNAL_EXPORT void SetCause(StatusReport& report, std::exception_ptr cause) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_BOUNDARY_ANY_EXCEPTION_H_
