// Paddle's `ErrorCode` and `ErrorSummary`, and how a summary joins the failure path.

#ifndef ENFORCE_INTERNAL_PADDLE_SUMMARY_H_
#define ENFORCE_INTERNAL_PADDLE_SUMMARY_H_

#include <cstddef>
#include <exception>
#include <string>
#include <type_traits>
#include <utility>

#include "enforce/code.h"
#include "enforce/error.h"
#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/message.h"
#include "enforce/internal/operands.h"
#include "enforce/internal/print.h"

// X(category, Paddle's name for its code)
// clang-format off
#define ENFORCE_INTERNAL_PADDLE_CODES(X)                                                    \
  X(Unknown, LEGACY) X(InvalidArgument, INVALID_ARGUMENT) X(NotFound, NOT_FOUND)            \
  X(OutOfRange, OUT_OF_RANGE) X(AlreadyExists, ALREADY_EXISTS)                              \
  X(ResourceExhausted, RESOURCE_EXHAUSTED) X(PreconditionNotMet, PRECONDITION_NOT_MET)      \
  X(PermissionDenied, PERMISSION_DENIED) X(ExecutionTimeout, EXECUTION_TIMEOUT)             \
  X(Unimplemented, UNIMPLEMENTED) X(Unavailable, UNAVAILABLE) X(Fatal, FATAL)               \
  X(External, EXTERNAL) X(InvalidType, INVALID_TYPE)
// clang-format on

namespace enforce::internal::paddle {

// Stands in for an enum. A second enum could not be compared with `Error::code()`.
class ErrorCode {
 public:
#define ENFORCE_INTERNAL_CONSTANT(category, name) static constexpr Code name = Code::k##category;
  ENFORCE_INTERNAL_PADDLE_CODES(ENFORCE_INTERNAL_CONSTANT)
#undef ENFORCE_INTERNAL_CONSTANT

  constexpr ErrorCode(Code code = LEGACY) : code_(code) {}  // NOLINT(*-explicit-*)
  constexpr explicit ErrorCode(int number) : code_(static_cast<Code>(number)) {}
  constexpr operator Code() const { return code_; }  // NOLINT(*-explicit-*)
  constexpr explicit operator int() const { return static_cast<int>(code_); }

 private:
  Code code_;
};

// Says that the parts after it are concatenated, and none is a format.
struct Join {};

// Returns less text, and does not throw, if memory runs out.
ENFORCE_INTERNAL_EXPORT std::string FormatSummary(const Arg* parts, std::size_t count,
                                                  bool join) noexcept;

template <class T>
inline constexpr bool kIsTag = kIsOneOf<T, Code, ErrorCode, Join>;

// Unlike our own messages, a summary is formatted at once, since Paddle's users store it.
class ENFORCE_INTERNAL_EXPORT ErrorSummary {
 public:
  ErrorSummary() = default;
  ErrorSummary(ErrorCode code, std::string text) : code_(code), message_(std::move(text)) {}

  // A format and its arguments, or one value.
  template <class First, class... Rest,
            std::enable_if_t<!kIsTag<First> && !std::is_base_of_v<ErrorSummary, First>, int> = 0>
  ENFORCE_INTERNAL_INLINE explicit ErrorSummary(const First& first, const Rest&... rest)
      : ErrorSummary(Make<Code::kUnknown, false, LonePart<First>, Part<Rest>...>(first, rest...)) {}

  template <class Kind, class... Parts>
  explicit ErrorSummary(const Message<Kind, Parts...>& /*ours*/) {
    static_assert(sizeof(Kind) == 0,
                  "the class would be lost: Paddle's macros take Paddle's factories");
  }

  template <class... Parts>
  ENFORCE_INTERNAL_INLINE explicit ErrorSummary(Join /*join*/, const Parts&... parts)
      : ErrorSummary(Make<Code::kUnknown, true, LonePart<Parts>...>(parts...)) {}

  template <Code kCode, bool kJoin, class... Parts>
  ENFORCE_INTERNAL_COLD static ErrorSummary Make(Parts... parts) noexcept {
    Arg args[sizeof...(Parts) + 1] = {};
    [[maybe_unused]] Arg* arg = args;
    (Erase(parts, *arg++), ...);
    return {kCode, FormatSummary(args, sizeof...(Parts), kJoin)};
  }

  ErrorCode code() const { return code_; }
  const std::string& error_message() const { return message_; }

  // "InvalidArgumentError: message". Throws `std::invalid_argument` if the code is undefined.
  std::string to_string() const;
  std::string ToString() const { return to_string(); }

 private:
  ErrorCode code_;
  std::string message_;
};

// Holds a summary that the failure path destroys. The site then needs no cleanup code.
union HandedOver {
  ENFORCE_INTERNAL_INLINE ~HandedOver() {}  // NOLINT(modernize-use-equals-default)

  ErrorSummary summary;
};

// The kind of a message with no parts: the summary brings its own text.
struct SummaryKind {
  ENFORCE_INTERNAL_INLINE void Classify(Failure& failure) const {
    failure.SetCode(summary->code());
    failure.paddle_message = &summary->error_message();
  }
  ENFORCE_INTERNAL_INLINE void Throw(ErrorState error) const {
    summary->~ErrorSummary();
    ThrowError(error);
  }

  ErrorSummary* summary;
};

ENFORCE_INTERNAL_INLINE Message<SummaryKind> HandOver(HandedOver&& held) {
  return {SummaryKind{&held.summary}, {}};
}

ENFORCE_INTERNAL_EXPORT ErrorState BuildFrom(const ErrorSummary& summary, const char* file,
                                             int line) noexcept;
ENFORCE_INTERNAL_EXPORT ErrorState BuildFrom(const std::exception_ptr& cause, const char* file,
                                             int line);

}  // namespace enforce::internal::paddle

// The constructors of `EnforceNotMet`.
template <class Source>
struct enforce::internal::PaddleConstructor {
  static ErrorState Build(const Source& source, const char* file, int line) {
    if constexpr (kIsOneOf<Source, paddle::ErrorSummary, std::exception_ptr>) {
      return paddle::BuildFrom(source, file, line);
    } else {
      return paddle::BuildFrom(paddle::ErrorSummary(Code::kUnknown, source), file, line);
    }
  }
};

#endif  // ENFORCE_INTERNAL_PADDLE_SUMMARY_H_
