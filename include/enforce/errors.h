// The factories that say, inside a macro, which class to throw and with what text.
//
//   errors::NotFound("no weights for layer %d in %s", layer, path)
//   errors::NotFound(text)                    // A lone value is printed verbatim.
//   errors::Of<ShapeError>("rank %d", rank)   // A class of your own.
//   errors::WithCode(code, "peer: %s", text)  // A category that is known at run time.
//   errors::Unavailable("no model").CausedBy(std::current_exception())
//
// Formats are printf's, but the argument's type decides how it prints: `%d` takes any integer, and
// `%s` and `%v` take anything. The result borrows its arguments, so it is written inside the macro
// and not stored.

#ifndef ENFORCE_ERRORS_H_
#define ENFORCE_ERRORS_H_

#include "enforce/code.h"
#include "enforce/internal/format_string.h"  // IWYU pragma: export
#include "enforce/internal/message.h"

namespace enforce::errors {

// NOLINTBEGIN(readability-identifier-naming): these are called like functions.

inline constexpr internal::Factory<internal::CategoryKind<Code::kUnknown>> Unknown;

#define ENFORCE_INTERNAL_FACTORY(category, number) \
  inline constexpr internal::Factory<internal::CategoryKind<Code::k##category>> category;
ENFORCE_INTERNAL_CATEGORIES(ENFORCE_INTERNAL_FACTORY)
#undef ENFORCE_INTERNAL_FACTORY

template <class Class>
inline constexpr internal::Factory<internal::ClassKind<Class>> Of;

inline constexpr internal::Factory<internal::RuntimeKind, Code> WithCode;

// NOLINTEND(readability-identifier-naming)

}  // namespace enforce::errors

#endif  // ENFORCE_ERRORS_H_
