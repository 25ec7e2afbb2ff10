#include "src/trace/dwarf/line_table.h"

#include <utility>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {
namespace {

constexpr int kRowsPerBookmark = 64;

// The standard opcodes, the extended ones, and the fields of a name.
enum {
  kCopy = 1,
  kAdvancePc,
  kAdvanceLine,
  kSetFile,
  kSetColumn,
  kConstAddPc = 8,
  kFixedAdvancePc
};
enum { kEndSequence = 1, kSetAddress };
enum { kPath = 1, kDirectoryIndex };

// The path may be one of Windows.
bool IsAbsolute(std::string_view path) {
  return !path.empty() && (path[0] == '/' || path[0] == '\\' || path.substr(1, 1) == ":");
}

}  // namespace

std::string JoinPath(std::string_view directory, std::string_view name) {
  std::string path(IsAbsolute(name) ? "" : directory);
  return path.append(path.empty() ? "" : "/").append(name);
}

LineTable::LineTable(const Sections& sections, std::uint64_t offset, std::string directory)
    : sections_(sections), directory_(std::move(directory)) {
  Encoding encoding;
  Peek<12> start(sections.line.Part(offset));
  const std::uint64_t length = ReadLength(start, encoding);
  bytes_ = sections.line.Part(offset).Part(start.used(), length).Load();
  ByteReader table(bytes_.view());
  encoding.version = table.Fixed<std::uint16_t>();
  if (encoding.version < 2 || encoding.version > 5) return;
  if (encoding.version == 5) table.Skip(2);  // The sizes of an address and of a segment.
  if (ReadHeader(ByteReader(table.Bytes(table.Word(encoding.offset_size))), encoding)) Index(table);
}

bool LineTable::ReadHeader(ByteReader header, Encoding encoding) {
  instruction_size_ = header.Fixed<std::uint8_t>();
  header.Skip(encoding.version >= 4 ? 2 : 1);  // Operations in an instruction, and `is_stmt`.
  line_base_ = header.Fixed<std::int8_t>();
  line_range_ = header.Fixed<std::uint8_t>();
  operand_counts_ = header.Bytes(header.Fixed<std::uint8_t>() - 1U);
  if (encoding.version < 5) {
    ReadNamesBeforeVersion5(header);
  } else {
    directories_ = ReadNames(header, encoding);
    files_ = ReadNames(header, encoding);
  }
  return header.ok() && line_range_ != 0;
}

void LineTable::ReadNamesBeforeVersion5(ByteReader& header) {
  Name name = {{Form::kString, 0, directory_}};
  do directories_.push_back(name);
  while (!(name.text.text = header.String()).empty());
  files_.emplace_back();  // They are numbered from 1.
  while (!(name.text.text = header.String()).empty()) {
    name.directory = header.Unsigned();
    header.Unsigned();  // Its time,
    header.Unsigned();  // and its size.
    files_.push_back(name);
  }
}

std::vector<LineTable::Name> LineTable::ReadNames(ByteReader& header, Encoding encoding) {
  std::vector<std::pair<std::uint64_t, Form>> fields(header.Fixed<std::uint8_t>());
  for (auto& [content, form] : fields) {
    content = header.Unsigned();
    form = static_cast<Form>(header.Unsigned());
  }
  const std::uint64_t count = header.Unsigned();
  if (count > header.rest().size()) header.Fail();
  std::vector<Name> names;
  while (names.size() < count && header.ok()) {
    Name& name = names.emplace_back();
    for (const auto& [content, form] : fields) {
      const Value value = ReadValue(form, encoding, header);
      if (content == kPath) name.text = value;
      if (content == kDirectoryIndex) name.directory = value.number;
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
        if (kind == kEndSequence) return Found::kEndOfSequence;
        if (kind == kSetAddress) row.address = extended.Word(extended.rest().size());
        break;
      }
      case kCopy:
        return Found::kRow;
      case kAdvancePc:
        move(program.Unsigned());
        break;
      case kConstAddPc:
        move((255 - first_special) / line_range_);
        break;
      case kFixedAdvancePc:
        row.address += program.Fixed<std::uint16_t>();
        break;
      case kAdvanceLine:
        row.line += static_cast<std::uint32_t>(program.Signed());
        break;
      case kSetFile:
        row.file = static_cast<std::uint32_t>(program.Unsigned());
        break;
      case kSetColumn:
        row.column = static_cast<std::uint32_t>(program.Unsigned());
        break;
      default:
        for (char i = operand_counts_[opcode - 1]; i > 0; --i) program.Unsigned();
    }
  }
  return Found::kNothing;
}

std::optional<LineTable::Row> LineTable::Find(std::uint64_t address) {
  const auto starts = bookmarks_.Find(address);
  if (starts.empty()) return std::nullopt;
  Row row = starts[0].value.row;
  for (Bookmark at = starts[0].value; Advance(at) == Found::kRow && at.row.address <= address;)
    row = at.row;
  return row;
}

std::string LineTable::PathOf(std::uint64_t file) const {
  if (file >= files_.size() || files_[file].directory >= directories_.size()) return {};
  const std::string name = TextOf(files_[file].text, sections_);
  const std::uint64_t directory = files_[file].directory;
  if (name.empty()) return {};
  // The first directory is the unit's own, and the others may be relative to it.
  const bool is_whole = directory_ == "." || (directory == 0 && !IsAbsolute(directory_));
  return JoinPath(is_whole ? "" : directory_,
                  JoinPath(TextOf(directories_[directory].text, sections_), name));
}

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE
