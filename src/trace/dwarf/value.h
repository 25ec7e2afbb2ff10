// The values of attributes, as in DWARF 5, section 7.5.5.

#ifndef ENFORCE_SRC_TRACE_DWARF_VALUE_H_
#define ENFORCE_SRC_TRACE_DWARF_VALUE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "src/trace/bytes.h"
#include "src/trace/dwarf/constants.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {

// Any may be empty, or damaged.
struct Sections {
  Bytes info, abbrev, str, str_offsets, addr, ranges, rnglists, line, line_str, aranges;
};

// What decides the size of a unit's values.
struct Encoding {
  std::uint16_t version = 0;
  std::uint8_t address_size = 8;
  std::uint8_t offset_size = 4;
};

// Reads the length that a unit or a table starts with, and learns the size of its offsets.
std::uint64_t ReadLength(ByteReader& reader, Encoding& encoding);

// Only its form says what the number is: a constant, an offset or an index.
struct Value {
  explicit operator bool() const { return form != Form::kNone; }

  Form form = Form::kNone;
  std::uint64_t number = 0;
  std::string_view text = {};  // Of a `Form::kString`.
};

// GCC returns an `optional` through memory, which would be a sixth of a first trace's time.
inline constexpr unsigned kSizeVaries = ~0U;
unsigned FixedSize(Form form, Encoding encoding);

// An unknown form fails the reader.
Value ReadValue(Form form, Encoding encoding, ByteReader& reader);

// For the forms that need no unit. Empty for any other.
std::string TextOf(const Value& value, const Sections& sections);

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_DWARF_VALUE_H_
