#ifndef ENFORCE_INTERNAL_BOUNDARY_H_
#define ENFORCE_INTERNAL_BOUNDARY_H_

#include <exception>
#include <string_view>

#include "enforce/error.h"
#include "enforce/internal/attributes.h"
#include "enforce/status.h"

namespace enforce::internal {

// An `Error` as it is. Any other exception gets its natural category, such as `kOutOfRange` for
// `std::out_of_range`, and has its `what()` as the message. A nested exception becomes the cause.
ENFORCE_INTERNAL_EXPORT Error AsError(const std::exception& exception) noexcept;

// The same for an exception of any type. `exception` is not null.
ENFORCE_INTERNAL_EXPORT Error AsError(const std::exception_ptr& exception) noexcept;

// What an error has beyond the members of `Error`, whatever class it has been copied into.
struct Extras {
  Identity identity;
  std::string_view what;  // Past any NUL, and without the trace.
  std::string_view vendor;
  std::string_view native_name;
  bool has_remote_trace;
};
ENFORCE_INTERNAL_EXPORT Extras ExtrasOf(const Error& error) noexcept;

// Gives the error that `ENFORCE_OK` throws a cause.
ENFORCE_INTERNAL_EXPORT void SetCause(StatusReport& report, std::exception_ptr cause) noexcept;

// A chain of causes is followed no further, since a nested exception can be made its own cause.
inline constexpr int kMaxCauses = 1000;

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_BOUNDARY_H_
