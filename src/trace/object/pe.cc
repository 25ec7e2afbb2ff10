#include "src/trace/object/pe.h"

#include <algorithm>
#include <charconv>

#include "src/trace/object/object_file.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct FileHeader {
  std::uint32_t signature;
  std::uint16_t machine, section_count;
  std::uint32_t time, symbols, symbol_count;
  std::uint16_t optional_size, flags;
};

struct SectionHeader {
  char name[8];
  std::uint32_t size_in_memory, address, size_in_file, offset, unused[4];
};

constexpr std::uint64_t kSymbolSize = 18;

struct Layout {
  explicit Layout(Bytes file)
      : headers(file.Part(file.At<std::uint32_t>(0x3C))),
        header(headers.At<FileHeader>(0)),
        symbols(file.Part(header.symbols, kSymbolSize * header.symbol_count)),
        strings(file.Part(header.symbols + symbols.size())) {}

  SectionHeader Section(std::uint64_t index) const {
    return headers.At<SectionHeader>(sizeof(header) + header.optional_size +
                                     index * sizeof(SectionHeader));
  }

  Bytes headers;
  FileHeader header;
  Bytes symbols;
  Bytes strings;
};

}  // namespace

CoffFunctions::CoffFunctions(Bytes file) {
  constexpr std::uint16_t kFunction = 0x20;
  const Layout layout(file);
  for (Bytes rest = layout.symbols; !rest.empty();) {
    const auto section = rest.At<std::int16_t>(12);
    if (section > 0 && rest.At<std::uint16_t>(14) == kFunction) {
      // A name of more than eight bytes is four zeros and its offset.
      names_.emplace(layout.Section(static_cast<std::uint64_t>(section - 1)).address +
                         rest.At<std::uint32_t>(8),
                     rest.At<std::uint32_t>(0) != 0
                         ? rest.Part(0, 8)
                         : layout.strings.Part(rest.At<std::uint32_t>(4)));
    }
    rest = rest.Part(kSymbolSize * (1U + rest.At<std::uint8_t>(17)));
  }
}

std::vector<std::string> CoffFunctions::NamesAt(std::uint32_t start) const {
  std::vector<std::string> names;
  for (auto [name, end] = names_.equal_range(start); name != end; ++name)
    names.push_back(name->second.StringAt(0));
  return names;
}

bool ReadPe(Bytes file, ObjectParts& parts) {
  constexpr std::uint32_t kSignature = 0x4550;
  const Layout layout(file);
  if (layout.header.signature != kSignature) return false;
  parts.base = layout.headers.At<std::uint64_t>(sizeof(FileHeader) + 24);
  for (std::uint64_t i = 0; i < layout.header.section_count; ++i) {
    const SectionHeader section = layout.Section(i);
    // A name of more than eight bytes is a slash and its offset.
    std::uint32_t offset = 0;
    if (section.name[0] != '/') continue;
    std::from_chars(section.name + 1, std::end(section.name), offset);
    if (const std::string name = layout.strings.Part(offset, 32).StringAt(0);
        name.starts_with(".debug_"))
      parts.sections.push_back(
          {name.substr(1),
           file.Part(section.offset, std::min(section.size_in_file, section.size_in_memory))});
  }
  return true;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
