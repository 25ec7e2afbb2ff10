// Prints one value as its type suggests.

#ifndef ENFORCE_SRC_FORMAT_VALUE_H_
#define ENFORCE_SRC_FORMAT_VALUE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "enforce/internal/arg.h"
#include "src/format/text.h"

namespace enforce::internal {

// An operand shares a line with its peer. An argument of a message may be a compiler's whole log.
inline constexpr PrintLimits kOperandLimits = {256, 32};
inline constexpr PrintLimits kArgumentLimits = {16384, 256};

// Strings and characters as they are.
void PrintBare(const Arg& arg, PrintLimits limits, Text& out);

// Strings and characters quoted and escaped.
void PrintQuoted(const Arg& arg, PrintLimits limits, Text& out);

// Whether `arg` is a string, and not a null pointer.
bool IsString(const Arg& arg);

// Reads no more than `max_size` bytes of it. Requires `IsString(arg)`.
std::string_view StringOf(const Arg& arg, std::size_t max_size = std::string_view::npos);

// Calls `visitor` with a numeric argument in its own type, an integer narrower than 64 bits
// widened. Returns false for any other argument.
template <class Visitor>
bool VisitNumber(const Arg& arg, Visitor visitor) {
  switch (arg.type) {
    case Arg::Type::kBool:
    case Arg::Type::kChar:
    case Arg::Type::kSigned:
      visitor(static_cast<std::int64_t>(arg.bits));
      return true;
    case Arg::Type::kUnsigned:
      visitor(arg.bits);
      return true;
    case Arg::Type::kInt128:
      visitor(*static_cast<const Int128*>(arg.pointer));
      return true;
    case Arg::Type::kUint128:
      visitor(*static_cast<const Uint128*>(arg.pointer));
      return true;
    case Arg::Type::kFloat:
      visitor(static_cast<float>(arg.real));
      return true;
    case Arg::Type::kDouble:
      visitor(arg.real);
      return true;
    case Arg::Type::kLongDouble:
      visitor(*static_cast<const long double*>(arg.pointer));
      return true;
    default:
      return false;
  }
}

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_FORMAT_VALUE_H_
