// Prints one value as its type suggests.

#ifndef ENFORCE_SRC_FORMAT_VALUE_H_
#define ENFORCE_SRC_FORMAT_VALUE_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "absl/numeric/int128.h"
#include "enforce/internal/format/print.h"
#include "src/format/text.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// An operand shares a line with its peer. An argument of a message may be a compiler's whole log.
inline constexpr PrintLimits kOperandLimits = {256, 32};
inline constexpr PrintLimits kArgumentLimits = {16384, 256};

// An `Arg`, opened. A string of any kind is a `kString` in UTF-8, or a `kNull`, and a smart pointer
// is a `kPointer`. A string class with its own way to print is a `kString` only if that prints just
// its text.
class Value {
 public:
  // Reads no more than `max_size` characters of a string.
  Value(Arg arg, std::size_t max_size = std::string_view::npos);  // NOLINT(*-explicit-*)

  bool is_string() const { return kind == ArgKind::kString; }
  bool is_real() const {
    return kind == ArgKind::kFloat || kind == ArgKind::kDouble || kind == ArgKind::kLongDouble;
  }

  // Calls `visitor` with a number in its own type, an integer narrower than 64 bits widened.
  // Returns false for any other value.
  template <class Visitor>
  bool VisitNumber(Visitor visitor) const {
    double real = 0;
    std::memcpy(&real, &word, sizeof(real));
    switch (kind) {
      case ArgKind::kBool:
      case ArgKind::kChar:
      case ArgKind::kSigned:
        return visitor(static_cast<std::int64_t>(word)), true;
      case ArgKind::kUnsigned:
        return visitor(word), true;
      case ArgKind::kInt128:
        return visitor(Read<absl::int128>()), true;
      case ArgKind::kUint128:
        return visitor(Read<absl::uint128>()), true;
      case ArgKind::kFloat:
        return visitor(static_cast<float>(real)), true;
      case ArgKind::kDouble:
        return visitor(real), true;
      case ArgKind::kLongDouble:
        return visitor(Read<long double>()), true;
      default:
        return false;
    }
  }

  ArgKind kind;
  Word word;
  ArgType type;
  std::string_view string;

 private:
  void OpenStyledString();

  // What the word points to. The library's compiler need not have the user's 128-bit integers.
  template <class Number>
  Number Read() const {
    Number number = 0;
    std::memcpy(static_cast<void*>(&number), reinterpret_cast<const void*>(word), sizeof(number));
    return number;
  }

  SmallBuffer<char, 64> utf8_;
};

// The `Arg` of a scalar that is kept as `size` bytes, at most 8.
Arg ArgOfScalar(const void* bytes, std::size_t size, const ArgType& type);

// Strings and characters as they are.
void PrintBare(const Value& value, PrintLimits limits, Text& out);

// Strings and characters quoted and escaped.
void PrintQuoted(const Value& value, PrintLimits limits, Text& out);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_FORMAT_VALUE_H_
