// Paddle's `ErrorCode`, `ErrorSummary` and factories.

#ifndef ENFORCE_INTERNAL_PADDLE_SUMMARY_H_
#define ENFORCE_INTERNAL_PADDLE_SUMMARY_H_

#include <cstddef>
#include <exception>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enforce/code.h"
#include "enforce/exception.h"
#include "enforce/internal/core/overloads.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/lazy_string.h"
#include "enforce/message.h"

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

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::paddle {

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

// Paddle takes any string as a format, and checks none.
struct AnyFormat {
  template <class String, class = decltype(std::string_view(std::declval<const String&>().data(),
                                                            std::declval<const String&>().size()))>
  ENFORCE_INTERNAL_INLINE AnyFormat(const String& format)  // NOLINT(*-explicit-*)
      : text(format.data(), format.size()) {}

  std::string_view text;
};
template <std::size_t kCount>
using AnyFormatFor = AnyFormat;

// A `Message` under Paddle's names. Each converts to the other.
class ErrorSummary {
 public:
  ENFORCE_INTERNAL_INLINE ErrorSummary() noexcept {}  // NOLINT(modernize-use-equals-default)
  ENFORCE_INTERNAL_INLINE ErrorSummary(ErrorCode code, std::string_view text) noexcept
      : message_(MessageClass{code}, Arg(text)) {}
  ENFORCE_INTERNAL_INLINE explicit ErrorSummary(Message message) noexcept
      : message_(std::move(message)) {}

  // A format and its arguments, or one value.
  ENFORCE_INTERNAL_INLINE explicit ErrorSummary(const char* text) noexcept
      : ErrorSummary(kDefaultClass, text) {}
  template <class T, typename LoneValue<T>::type = 0>
  ENFORCE_INTERNAL_SHARED explicit ErrorSummary(const T& value) noexcept
      : message_(kDefaultClass, Arg(value)) {}
#define ENFORCE_INTERNAL_CONSTRUCTOR(name, text, ...) \
  template <class... More>                            \
  ENFORCE_INTERNAL_SHARED name(__VA_ARGS__) noexcept  \
      : message_(kDefaultClass, ENFORCE_INTERNAL_LIST text) {}
  ENFORCE_INTERNAL_SHORT_FORMATS(ENFORCE_INTERNAL_CONSTRUCTOR, ErrorSummary, UncheckedFormat)
  ENFORCE_INTERNAL_OTHER_FORMATS(ENFORCE_INTERNAL_CONSTRUCTOR, ErrorSummary, UncheckedFormat,
                                 AnyFormatFor)
#undef ENFORCE_INTERNAL_CONSTRUCTOR

  // These are for the factories. Paddle reads `%%` in a lone C string too.
  ENFORCE_INTERNAL_INLINE ErrorSummary(MessageClass of, Part value) noexcept
      : message_(value.type->kind == ArgKind::kCString && value.type->size == 1
                     ? Message(of, reinterpret_cast<const char*>(value.word), {})
                     : Message(of, value)) {}
  template <class Format>
  ENFORCE_INTERNAL_INLINE ErrorSummary(MessageClass of, Format format,
                                       std::initializer_list<Arg> args) noexcept
      : message_(of, format, args) {}

  // NOLINTBEGIN(*-explicit-*)
  ENFORCE_INTERNAL_INLINE operator Message() const& noexcept { return message_; }
  ENFORCE_INTERNAL_INLINE operator Message() && noexcept { return std::move(message_); }
  // NOLINTEND(*-explicit-*)

  ENFORCE_INTERNAL_INLINE ErrorCode code() const { return message_.code(); }

  template <class String = std::string>
  ENFORCE_INTERNAL_HIDDEN const String& error_message() const {
    return copy_.Get<String>(message_.text());
  }

  // "InvalidArgumentError: message". Throws `std::invalid_argument` if the code is undefined.
  ENFORCE_INTERNAL_HIDDEN std::string to_string() const {
    if (KnownCode(code()) != code()) RefuseCode(code());
    return std::string(CodeName(code())).append(": ").append(message_.text());
  }
  ENFORCE_INTERNAL_HIDDEN std::string ToString() const { return to_string(); }

 private:
  friend struct Access;

  [[noreturn]] ENFORCE_INTERNAL_EXPORT static void RefuseCode(Code code);

  Message message_;
  LazyString copy_;  // Paddle's users hold on to what `error_message()` returns.
};

// The message of `PD_CHECK`: its parts, one after another.
struct Joined : ErrorSummary {
  template <class... Parts>
  ENFORCE_INTERNAL_SHARED explicit Joined(const Parts&... parts) noexcept
      : ErrorSummary(Join({parts...})) {}

  ENFORCE_INTERNAL_EXPORT static Message Join(std::initializer_list<Arg> parts) noexcept;
};

// One function for each code.
namespace factories {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFORCE_INTERNAL_DECLARE(name, text, ...) \
  ENFORCE_INTERNAL_EXPORT ErrorSummary name(__VA_ARGS__) noexcept;
#define ENFORCE_INTERNAL_DEFINE(name, text, ...)                                  \
  template <class... More>                                                        \
  ENFORCE_INTERNAL_SHARED ErrorSummary name(__VA_ARGS__) noexcept {               \
    return ErrorSummary(MessageClass{Code::k##name}, ENFORCE_INTERNAL_LIST text); \
  }
#define ENFORCE_INTERNAL_FACTORY(name, constant)                                  \
  ENFORCE_INTERNAL_DECLARE(name, (), )                                            \
  ENFORCE_INTERNAL_LONE_VALUE(ENFORCE_INTERNAL_DECLARE, name)                     \
  ENFORCE_INTERNAL_SHORT_FORMATS(ENFORCE_INTERNAL_DECLARE, name, UncheckedFormat) \
  ENFORCE_INTERNAL_OTHER_FORMATS(ENFORCE_INTERNAL_DEFINE, name, UncheckedFormat, AnyFormatFor)
ENFORCE_INTERNAL_PADDLE_CODES(ENFORCE_INTERNAL_FACTORY)
#undef ENFORCE_INTERNAL_FACTORY
#undef ENFORCE_INTERNAL_DEFINE
#undef ENFORCE_INTERNAL_DECLARE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace factories

// Their return address starts the trace.
ENFORCE_INTERNAL_EXPORT ErrorState MakeError(Message message, const char* file, int line) noexcept;
ENFORCE_INTERNAL_EXPORT ErrorState MakeError(const std::exception_ptr& cause, const char* file,
                                             int line) noexcept;

}  // namespace internal::paddle
ENFORCE_INTERNAL_END_NAMESPACE

// The constructors of `EnforceNotMet`.
template <class Source>
struct enforce::internal::ErrorFrom {
  ENFORCE_INTERNAL_INLINE static ErrorState Build(const Source& source, const char* file,
                                                  int line) {
    if constexpr (kIsOneOf<Source, paddle::ErrorSummary, Message, std::exception_ptr>) {
      return paddle::MakeError(source, file, line);
    } else {
      return paddle::MakeError(Message(kDefaultClass, Arg(source)), file, line);
    }
  }
};

#endif  // ENFORCE_INTERNAL_PADDLE_SUMMARY_H_
