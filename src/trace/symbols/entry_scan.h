// One pass over a unit's entries, in the encoding of DWARF 5, section 7.5. A walk with libdw looks
// each entry up under a lock, which would be most of a first trace's time.

#ifndef ENFORCE_SRC_TRACE_SYMBOLS_ENTRY_SCAN_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_ENTRY_SCAN_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "enforce/internal/platform/function_ref.h"
#include "src/trace/byte_reader.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// What decides the size of a unit's values.
struct UnitFormat {
  std::uint16_t version;
  std::uint8_t address_size;
  std::uint8_t offset_size;
};

// Passes a value of a `DW_FORM_`. An unknown form fails the reader.
void SkipValue(std::uint64_t form, UnitFormat format, ByteReader& reader);

// What the entries with one code have in common.
struct Abbreviation {
  bool is_wanted = false;
  bool has_children = false;
  std::vector<unsigned> forms;
};

// `entries` starts with the unit's own entry. `describe` is called for the first entry with each
// code, and returns false if the code is unknown. `visit` is called for each entry that is wanted.
void ScanEntries(std::string_view entries, UnitFormat format,
                 FunctionRef<bool(const char* entry, Abbreviation&)> describe,
                 FunctionRef<void(const char* entry)> visit);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_ENTRY_SCAN_H_
