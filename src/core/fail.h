// From a failure to an error, for the parts that raise or word errors in their own way.

#ifndef ENFORCE_SRC_CORE_FAIL_H_
#define ENFORCE_SRC_CORE_FAIL_H_

#include <atomic>
#include <string_view>

#include "enforce/exception.h"
#include "enforce/internal/core/failure.h"
#include "enforce/internal/platform/function_ref.h"
#include "src/core/classes.h"
#include "src/core/context.h"
#include "src/core/details.h"
#include "src/core/message_body.h"
#include "src/core/site.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// All that is known of a failure, for a `WriteWhat`.
struct Failure {
  Site site;
  Code code;
  std::string_view message;
  const DetailsBody& details;
  std::exception_ptr cause = nullptr;
  bool logged = false;  // Nobody will see its trace, so its text must name the call.
  std::uint64_t wording = 0;
  decltype(MessageClass::throw_as) throw_as = nullptr;
  Scopes scopes = {};
};

// The usual `WriteWhat`, in what.cc.
void WriteUsualWhat(const Failure& failure, Draft& draft);

// Its parts: " (at file.cc:14)", and the line that says what the check expected and received.
void WritePlace(const Site& site, Text& out);
void WriteExplanation(const Failure& failure, Draft& draft);

// How a family of macros words its errors.
struct Wording {
  void (*print_operands)(const TwoOperands& operands, DetailsBody& details);
  WriteWhat write_what;
  Code default_code;
};

inline constexpr Wording kUsualWording = {PrintComparison, WriteUsualWhat, Code::kUnknown};

struct Raised {
  const ErrorData* data;
  const ErrorClass* type;  // Null if the error's cause is to be thrown in its place.
};

// Empties `message`, and `details` unless that is null. `return_address` starts the trace.
Raised BuildError(const char* site, const char* file, const char* function, Message& message,
                  const ScalarOperands* scalars, Details* details, const Wording& wording,
                  const void* return_address) noexcept;

using ThrowAs = decltype(MessageClass::throw_as);

void RethrowCause(const ErrorData* data);

ENFORCE_INTERNAL_ALWAYS_INLINE void Throw(Raised raised, ThrowAs throw_as) {
  const auto [data, type] = raised;
  if (type == nullptr) return RethrowCause(data);
  return throw_as != nullptr ? throw_as({data, type->code}) : ThrowError(data, *type);
}

// For code that has no exceptions, whose destructors a throw would pass. It shows the error as an
// uncaught one.
[[noreturn]] void Abort(Raised raised, ThrowAs throw_as);
inline std::atomic<void (*)()> report_uncaught{nullptr};

// The body of each `Fail`. It ends in a tail call, so the C++ runtime has no frame of ours to
// unwind.
ENFORCE_INTERNAL_ALWAYS_INLINE void Raise(const char* site, const char* file, const char* function,
                                          Message& message, const ScalarOperands* scalars,
                                          Details* details, const Wording& wording) {
  const Raised raised = BuildError(site, file, function, message, scalars, details, wording,
                                   ENFORCE_INTERNAL_RETURN_ADDRESS);
  const ThrowAs throw_as = MessageBody::ClassOf(message).throw_as;
  if (*site == *ENFORCE_INTERNAL_CANNOT_THROW) Abort(raised, throw_as);
  return Throw(raised, throw_as);
}

// Hands it to the error logger, and drops what that throws.
void LogError(const Error& error) noexcept;

// An error with nothing but the caller's notes and its trace.
Error CaptureSurroundings(const void* return_address) noexcept;

// For an error that is constructed, and not raised by a check.
ErrorState MakeError(Code code, std::string_view message, SourceLocation location,
                     const void* return_address) noexcept;

// The same for a vendor's exception, which `describe` fills in as a trait would.
ErrorState MakeError(FunctionRef<void(StatusReport&)> describe, std::string_view message,
                     SourceLocation location, const void* return_address) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_FAIL_H_
