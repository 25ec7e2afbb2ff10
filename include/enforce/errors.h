// The factories that say which class a check throws, and with what text. Each returns a `Message`.
//
//   errors::NotFound("no weights for layer %d in %s", layer, path)
//   errors::NotFound(text)                    // A lone value is printed verbatim.
//   errors::NotFound() << "layer " << layer   // A stream.
//   errors::Of<ShapeError>("rank %d", rank)   // A class of your own, or a standard one.
//   errors::WithCode(code, "peer: %s", text)  // A category that is known at run time.
//
// There is one for each category in enforce/code.h, and `errors::Unknown`. Formats are printf's,
// but the argument's type decides how it prints: `%d` takes any integer, and `%s` and `%v` take
// anything.

#ifndef ENFORCE_ERRORS_H_
#define ENFORCE_ERRORS_H_

#include "enforce/code.h"
#include "enforce/exception.h"
#include "enforce/internal/core/other_classes.h"
#include "enforce/internal/core/overloads.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/message.h"  // IWYU pragma: export

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// Specialise this so that `errors::Of` can make a class that takes more than a string:
//
//   template <>
//   struct enforce::ExceptionTraits<ParseError> {
//     static ParseError From(const enforce::Error& e) { return {e.location().line, e.what()}; }
//   };
template <class Class>
struct ExceptionTraits {};

namespace errors {

// NOLINTBEGIN(bugprone-macro-parentheses)

// `COMPILED` and `TEMPLATE` each give one overload; see internal/core/overloads.h.
#define ENFORCE_INTERNAL_OVERLOADS(COMPILED, TEMPLATE, name)          \
  ENFORCE_INTERNAL_LONE_VALUE(COMPILED, name)                         \
  ENFORCE_INTERNAL_SHORT_FORMATS(COMPILED, name, internal::FormatFor) \
  ENFORCE_INTERNAL_OTHER_FORMATS(TEMPLATE, name, internal::FormatFor, internal::FormatViewFor)

// `InvalidArgument`, `NotFound` and so on.
#define ENFORCE_INTERNAL_DECLARE(name, text, ...) \
  [[nodiscard]] ENFORCE_INTERNAL_EXPORT Message name(__VA_ARGS__) noexcept;
#define ENFORCE_INTERNAL_DEFINE(name, text, ...)                                       \
  template <class... More>                                                             \
  [[nodiscard]] ENFORCE_INTERNAL_SHARED Message name(__VA_ARGS__) noexcept {           \
    return Message(internal::MessageClass{Code::k##name}, ENFORCE_INTERNAL_LIST text); \
  }
#define ENFORCE_INTERNAL_FACTORY(name, number) \
  ENFORCE_INTERNAL_DECLARE(name, (), )         \
  ENFORCE_INTERNAL_OVERLOADS(ENFORCE_INTERNAL_DECLARE, ENFORCE_INTERNAL_DEFINE, name)
ENFORCE_INTERNAL_FACTORY(Unknown, 0)
ENFORCE_INTERNAL_CATEGORIES(ENFORCE_INTERNAL_FACTORY)
#undef ENFORCE_INTERNAL_FACTORY
#undef ENFORCE_INTERNAL_DEFINE
#undef ENFORCE_INTERNAL_DECLARE

// `WithCode(code, ...)`.
#define ENFORCE_INTERNAL_DEFINE(name, text, ...)                                        \
  template <class... More>                                                              \
  [[nodiscard]] ENFORCE_INTERNAL_SHARED Message name(Code code, __VA_ARGS__) noexcept { \
    return Message(internal::MessageClass{code}, ENFORCE_INTERNAL_LIST text);           \
  }
ENFORCE_INTERNAL_OVERLOADS(ENFORCE_INTERNAL_DEFINE, ENFORCE_INTERNAL_DEFINE, WithCode)
#undef ENFORCE_INTERNAL_DEFINE

// For a category that is known only at run time. A text may follow the code, as in any factory.
[[nodiscard]] ENFORCE_INTERNAL_INLINE Message WithCode(Code code) noexcept {
  return Message(internal::MessageClass{code}, "");
}

// `Of<Class>(...)`.
#define ENFORCE_INTERNAL_DEFINE(name, text, ...)                                  \
  template <class Class, class... More>                                           \
  [[nodiscard]] ENFORCE_INTERNAL_SHARED Message name(__VA_ARGS__) noexcept {      \
    return Message(internal::OwnClass<Class>::Get(), ENFORCE_INTERNAL_LIST text); \
  }
ENFORCE_INTERNAL_DEFINE(Of, (""), )
ENFORCE_INTERNAL_OVERLOADS(ENFORCE_INTERNAL_DEFINE, ENFORCE_INTERNAL_DEFINE, Of)
#undef ENFORCE_INTERNAL_DEFINE

#undef ENFORCE_INTERNAL_OVERLOADS

// NOLINTEND(bugprone-macro-parentheses)

}  // namespace errors
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_ERRORS_H_
