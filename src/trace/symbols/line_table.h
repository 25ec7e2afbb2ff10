// A unit's table of lines, as in DWARF 5, section 6.2, and its earlier versions. libdw would store
// and sort every row. This keeps a bookmark every few rows, and decodes from there.

#ifndef ENFORCE_SRC_TRACE_SYMBOLS_LINE_TABLE_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_LINE_TABLE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/trace/byte_reader.h"
#include "src/trace/symbols/entry_scan.h"
#include "src/trace/symbols/range_index.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// They may be damaged, and must outlive the table.
struct LineSections {
  std::string_view lines;         // `.debug_line`
  std::string_view line_strings;  // `.debug_line_str`
  std::string_view strings;       // `.debug_str`
};

class LineTable {
 public:
  struct Row {
    std::uint64_t address = 0;
    std::uint32_t file = 1;
    std::uint32_t line = 1;
    std::uint32_t column = 0;
  };

  // `offset` is in `sections.lines`, and `directory` is where the unit was compiled.
  LineTable(const LineSections& sections, std::uint64_t offset, std::string_view directory);

  std::optional<Row> Find(std::uint64_t address) const;

  // Empty if there is no such file.
  std::string PathOf(std::uint64_t file) const;

 private:
  struct Name {
    std::string_view text;
    std::uint64_t directory = 0;
  };

  // A row, and the instructions after it.
  struct Bookmark {
    Row row;
    ByteReader program;
  };

  enum class Found { kRow, kEndOfSequence, kNothing };

  bool ReadHeader(ByteReader header, UnitFormat format, const LineSections& sections);
  void ReadNamesBeforeVersion5(ByteReader& header);
  static std::vector<Name> ReadNames(ByteReader& header, UnitFormat format,
                                     const LineSections& sections);
  void Index(ByteReader program);
  Found Advance(Bookmark& at) const;

  std::string_view directory_;
  std::vector<Name> directories_;
  std::vector<Name> files_;
  RangeIndex<Bookmark> bookmarks_;

  std::uint8_t instruction_size_ = 1;
  std::int8_t line_base_ = 0;
  std::uint8_t line_range_ = 1;
  std::string_view operand_counts_;  // Of each standard opcode, from 1.
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_LINE_TABLE_H_
