// Prints an enum that has no printer by its name, through the magic_enum library.
//
//   ENFORCE_EQ(x.dtype(), DType::kFloat);
//
//   Expected x.dtype() == DType::kFloat, but received kHalf != kFloat
//
// Include it before the first check that has the enum. `%d` still shows the number, and so does a
// value that magic_enum has no name for.

#ifndef ENFORCE_MAGIC_ENUM_H_
#define ENFORCE_MAGIC_ENUM_H_

#include <magic_enum/magic_enum.hpp>
#include <string_view>
#include <type_traits>

#include "enforce/internal/format/print.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Found through `Printer`, by argument-dependent lookup. Our own enums' overloads come first.
template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
void PrintKnownType(Printer& out, Enum value) {
  std::string_view name;
  // magic_enum refuses one that has no name in its range, such as `std::byte`.
  if constexpr (magic_enum::detail::is_reflected_v<Enum, magic_enum::detail::subtype_v<Enum>>)
    name = magic_enum::enum_name(value);
  name.empty() ? out.AppendElement(+static_cast<std::underlying_type_t<Enum>>(value))
               : out.Append(name);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_MAGIC_ENUM_H_
