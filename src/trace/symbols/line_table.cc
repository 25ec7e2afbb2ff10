#include "src/trace/symbols/line_table.h"

#include <dwarf.h>

#include <utility>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr int kRowsPerBookmark = 64;

std::string_view StringAt(std::string_view section, std::uint64_t offset) {
  ByteReader reader(section);
  reader.Skip(offset);
  return reader.String();
}

bool IsAbsolute(std::string_view path) { return !path.empty() && path[0] == '/'; }

std::string Join(std::string_view directory, std::string_view name) {
  std::string path(IsAbsolute(name) ? "" : directory);
  return path.append(path.empty() ? "" : "/").append(name);
}

}  // namespace

LineTable::LineTable(const LineSections& sections, std::uint64_t offset, std::string_view directory)
    : directory_(directory) {
  ByteReader section(sections.lines);
  section.Skip(offset);
  const auto length = section.Fixed<std::uint32_t>();
  const bool is_wide = length == DWARF3_LENGTH_64_BIT;
  ByteReader table(section.Bytes(is_wide ? section.Fixed<std::uint64_t>() : length));
  UnitFormat format = {table.Fixed<std::uint16_t>(), sizeof(void*), 4};
  if (is_wide) format.offset_size = 8;
  if (format.version < 2 || format.version > 5) return;
  if (format.version == 5) table.Skip(2);  // The sizes of an address and of a segment.
  if (ReadHeader(ByteReader(table.Bytes(table.Word(format.offset_size))), format, sections))
    Index(table);
}

bool LineTable::ReadHeader(ByteReader header, UnitFormat format, const LineSections& sections) {
  instruction_size_ = header.Fixed<std::uint8_t>();
  header.Skip(format.version >= 4 ? 2 : 1);  // Operations in an instruction, and `is_stmt`.
  line_base_ = header.Fixed<std::int8_t>();
  line_range_ = header.Fixed<std::uint8_t>();
  operand_counts_ = header.Bytes(header.Fixed<std::uint8_t>() - 1U);
  if (format.version < 5) {
    ReadNamesBeforeVersion5(header);
  } else {
    directories_ = ReadNames(header, format, sections);
    files_ = ReadNames(header, format, sections);
  }
  return header.ok() && line_range_ != 0;
}

void LineTable::ReadNamesBeforeVersion5(ByteReader& header) {
  directories_.push_back({directory_});
  for (Name name; !(name.text = header.String()).empty();) directories_.push_back(name);
  files_.emplace_back();  // They are numbered from 1.
  for (Name name; !(name.text = header.String()).empty();) {
    name.directory = header.Unsigned();
    header.Unsigned();  // Its time,
    header.Unsigned();  // and its size.
    files_.push_back(name);
  }
}

std::vector<LineTable::Name> LineTable::ReadNames(ByteReader& header, UnitFormat format,
                                                  const LineSections& sections) {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> fields(header.Fixed<std::uint8_t>());
  for (auto& [content, form] : fields) {
    content = header.Unsigned();
    form = header.Unsigned();
  }
  const std::uint64_t count = header.Unsigned();
  if (count > header.rest().size()) header.Fail();
  std::vector<Name> names;
  while (names.size() < count && header.ok()) {
    Name& name = names.emplace_back();
    for (const auto& [content, form] : fields) {
      ByteReader value = header;
      SkipValue(form, format, header);
      if (content == DW_LNCT_directory_index) {
        name.directory = form == DW_FORM_data1   ? value.Fixed<std::uint8_t>()
                         : form == DW_FORM_data2 ? value.Fixed<std::uint16_t>()
                                                 : value.Unsigned();
      } else if (content == DW_LNCT_path && form == DW_FORM_string) {
        name.text = value.String();
      } else if (content == DW_LNCT_path && (form == DW_FORM_line_strp || form == DW_FORM_strp)) {
        name.text = StringAt(form == DW_FORM_strp ? sections.strings : sections.line_strings,
                             value.Word(format.offset_size));
      }
    }
  }
  return names;
}

void LineTable::Index(ByteReader program) {
  for (Bookmark at = {{}, program}; !at.program.done(); at.row = {}) {
    Found found = Advance(at);
    const bool is_kept = !IsDiscarded(at.row.address);
    while (found == Found::kRow) {
      const Bookmark start = at;
      for (int i = 0; i < kRowsPerBookmark && found == Found::kRow; ++i) found = Advance(at);
      if (is_kept && found != Found::kNothing)
        bookmarks_.Add(start.row.address, at.row.address, start);
    }
  }
  bookmarks_.Sort();
}

// Runs the program up to its next row.
LineTable::Found LineTable::Advance(Bookmark& at) const {
  Row& row = at.row;
  ByteReader& program = at.program;
  const auto first_special = static_cast<unsigned>(operand_counts_.size() + 1);
  const auto move = [&](std::uint64_t instructions) {
    row.address += instructions * instruction_size_;
  };
  while (!program.done()) {
    const unsigned opcode = program.Fixed<std::uint8_t>();
    if (opcode >= first_special) {
      move((opcode - first_special) / line_range_);
      row.line += static_cast<std::uint32_t>(line_base_) + (opcode - first_special) % line_range_;
      return Found::kRow;
    }
    switch (opcode) {
      case 0: {
        ByteReader extended(program.Bytes(program.Unsigned()));
        const auto kind = extended.Fixed<std::uint8_t>();
        if (kind == DW_LNE_end_sequence) return Found::kEndOfSequence;
        if (kind == DW_LNE_set_address) row.address = extended.Word(extended.rest().size());
        break;
      }
      case DW_LNS_copy:
        return Found::kRow;
      case DW_LNS_advance_pc:
        move(program.Unsigned());
        break;
      case DW_LNS_const_add_pc:
        move((255 - first_special) / line_range_);
        break;
      case DW_LNS_fixed_advance_pc:
        row.address += program.Fixed<std::uint16_t>();
        break;
      case DW_LNS_advance_line:
        row.line += static_cast<std::uint32_t>(program.Signed());
        break;
      case DW_LNS_set_file:
        row.file = static_cast<std::uint32_t>(program.Unsigned());
        break;
      case DW_LNS_set_column:
        row.column = static_cast<std::uint32_t>(program.Unsigned());
        break;
      default:
        for (char i = operand_counts_[opcode - 1]; i > 0; --i) program.Unsigned();
    }
  }
  return Found::kNothing;
}

std::optional<LineTable::Row> LineTable::Find(std::uint64_t address) const {
  const Bookmark* const start = bookmarks_.Find(address);
  if (start == nullptr) return std::nullopt;
  Row row = start->row;
  for (Bookmark at = *start; Advance(at) == Found::kRow && at.row.address <= address;) row = at.row;
  return row;
}

std::string LineTable::PathOf(std::uint64_t file) const {
  if (file >= files_.size() || files_[file].text.empty()) return {};
  const auto [name, directory] = files_[file];
  if (directory >= directories_.size()) return {};
  // The first directory is the unit's own, and the others may be relative to it.
  const bool is_whole = directory_ == "." || (directory == 0 && !IsAbsolute(directory_));
  return Join(is_whole ? "" : directory_, Join(directories_[directory].text, name));
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
