// The overloads of a function that takes a message's text, for use inside `namespace enforce`. Each
// is X(name, (the text, as `Message`'s constructor takes it), the parameters...).

#ifndef ENFORCE_INTERNAL_CORE_OVERLOADS_H_
#define ENFORCE_INTERNAL_CORE_OVERLOADS_H_

#include "enforce/internal/format/format_string.h"
#include "enforce/internal/format/print.h"

// NOLINTBEGIN(bugprone-macro-parentheses)

#define ENFORCE_INTERNAL_LONE_VALUE(X, name) X(name, (value), internal::Part value)

// These go by the number of arguments and not by their types, so the library has them compiled.
#define ENFORCE_INTERNAL_SHORT_FORMATS(X, name, Format)               \
  X(name, (f, {a}), Format<1> f, internal::Arg a)                     \
  X(name, (f, {a, b}), Format<2> f, internal::Arg a, internal::Arg b) \
  X(name, (f, {a, b, c}), Format<3> f, internal::Arg a, internal::Arg b, internal::Arg c)

// Templates of `class... More`, for more arguments, and for a format that is no C string.
#define ENFORCE_INTERNAL_OTHER_FORMATS(X, name, Format, View)                         \
  X(name, (f, {a, b, c, d, more...}), Format<4 + sizeof...(More)> f, internal::Arg a, \
    internal::Arg b, internal::Arg c, internal::Arg d, const More&... more)           \
  X(name, (f.text, {a, more...}), View<1 + sizeof...(More)> f, internal::Arg a, const More&... more)

#define ENFORCE_INTERNAL_LIST(...) __VA_ARGS__

// NOLINTEND(bugprone-macro-parentheses)

#endif  // ENFORCE_INTERNAL_CORE_OVERLOADS_H_
