// Prints the types that have a `fmt::formatter`, in messages and as operands. A file needs this
// header only if it includes {fmt} after enforce.
//
//   ENFORCE_EQ(layout, expected, "cannot convert %s", layout);  // Each prints as "{}" would.

#ifndef ENFORCE_FMT_H_
#define ENFORCE_FMT_H_

#include <fmt/core.h>

#include <iterator>
#include <type_traits>

#include "enforce/internal/format/by_its_formatter.h"
#include "enforce/internal/format/printer.h"
#include "enforce/internal/format/style.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The functions here are found through `Printer`, by argument-dependent lookup.

template <class Named,
          class = std::enable_if_t<sizeof(decltype(fmt::formatter<typename Named::First>())) ==
                                   sizeof(decltype(fmt::formatter<typename Named::Second>()))>>
void HaveFmtFormatters(Printer& out, Named types);

template <class T, std::enable_if_t<fmt::is_formattable<T>::value, int> = 0>
void PrintWithFmt(Printer& out, const T& value) {
  if constexpr (kCompiles<probe::FmtFormatters, T, T>) {
    fmt::format_to(std::back_inserter(out), "{}", ByItsFormatter<T>{value});
  } else {
    fmt::format_to(std::back_inserter(out), "{}", value);
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_FMT_H_
