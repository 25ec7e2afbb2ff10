// A unit's table of lines, as in DWARF 5, section 6.2, and its earlier versions. To store and sort
// every row would be slow. This keeps a bookmark every few rows, and decodes from there.

#ifndef ENFORCE_SRC_TRACE_DWARF_LINE_TABLE_H_
#define ENFORCE_SRC_TRACE_DWARF_LINE_TABLE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/trace/dwarf/value.h"
#include "src/trace/range_index.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {

// `name`, if it is absolute.
std::string JoinPath(std::string_view directory, std::string_view name);

// The sections must outlive it.
class LineTable {
 public:
  struct Row {
    std::uint64_t address = 0;
    std::uint32_t file = 1;
    std::uint32_t line = 1;
    std::uint32_t column = 0;
  };

  // `offset` is in `sections.line`, and `directory` is where the unit was compiled.
  LineTable(const Sections& sections, std::uint64_t offset, std::string directory);
  LineTable(const LineTable&) = delete;
  LineTable& operator=(const LineTable&) = delete;

  std::optional<Row> Find(std::uint64_t address);

  // Empty if there is no such file.
  std::string PathOf(std::uint64_t file) const;

 private:
  struct Name {
    Value text;
    std::uint64_t directory = 0;
  };

  // A row, and the instructions after it.
  struct Bookmark {
    Row row;
    ByteReader program;
  };

  enum class Found { kRow, kEndOfSequence, kNothing };

  bool ReadHeader(ByteReader header, Encoding encoding);
  void ReadNamesBeforeVersion5(ByteReader& header);
  static std::vector<Name> ReadNames(ByteReader& header, Encoding encoding);
  void Index(ByteReader program);
  Found Advance(Bookmark& at) const;

  const Sections& sections_;
  std::string directory_;
  Buffer bytes_;
  std::vector<Name> directories_;
  std::vector<Name> files_;
  RangeIndex<Bookmark> bookmarks_;

  std::uint8_t instruction_size_ = 1;
  std::int8_t line_base_ = 0;
  std::uint8_t line_range_ = 1;
  std::string_view operand_counts_;  // Of each standard opcode, from 1.
};

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_DWARF_LINE_TABLE_H_
