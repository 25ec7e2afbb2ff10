#ifndef ENFORCE_INTERNAL_FORMAT_BY_ITS_FORMATTER_H_
#define ENFORCE_INTERNAL_FORMAT_BY_ITS_FORMATTER_H_

#include <fmt/core.h>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// {fmt} itself prints a subclass of a string as that string, whatever its formatter.
template <class T>
struct ByItsFormatter {
  const T& value;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

template <class T>
struct fmt::formatter<enforce::internal::ByItsFormatter<T>> : fmt::formatter<T> {
  template <class Context>
  auto format(enforce::internal::ByItsFormatter<T> wrapped, Context& context) const {
    // Its `format` may not be const.
    return fmt::formatter<T>(*this).format(wrapped.value, context);
  }
};

#endif  // ENFORCE_INTERNAL_FORMAT_BY_ITS_FORMATTER_H_
