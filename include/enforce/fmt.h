// Prints the types that have a `fmt::formatter`, in messages and as operands. A file needs this
// header only if it includes {fmt} after enforce.
//
//   ENFORCE_EQ(layout, expected, "cannot convert %s", layout);  // Each prints as "{}" would.

#ifndef ENFORCE_FMT_H_
#define ENFORCE_FMT_H_

#include <fmt/core.h>

#include <iterator>
#include <type_traits>

#include "enforce/internal/format/printer.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Found through `Printer`, by argument-dependent lookup.
template <class T, std::enable_if_t<fmt::is_formattable<T>::value, int> = 0>
void PrintWithFmt(Printer& out, const T& value) {
  fmt::format_to(std::back_inserter(out), "{}", value);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_FMT_H_
