// The sections of a 64-bit PE file, where MinGW keeps its DWARF. modules/pe.h has its build id.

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

}  // namespace

bool ReadPe(Bytes file, ObjectParts& parts) {
  constexpr std::uint32_t kSignature = 0x4550;
  constexpr std::uint64_t kSymbolSize = 18;
  const Bytes headers = file.Part(file.At<std::uint32_t>(0x3C));
  const auto header = headers.At<FileHeader>(0);
  if (header.signature != kSignature) return false;
  parts.base = headers.At<std::uint64_t>(sizeof(header) + 24);
  const Bytes strings = file.Part(header.symbols + kSymbolSize * header.symbol_count);
  for (std::uint64_t i = 0; i < header.section_count; ++i) {
    const auto section = headers.At<SectionHeader>(sizeof(header) + header.optional_size +
                                                   i * sizeof(SectionHeader));
    // A name of more than eight bytes is a slash and its offset.
    std::uint32_t offset = 0;
    if (section.name[0] != '/') continue;
    std::from_chars(section.name + 1, std::end(section.name), offset);
    if (const std::string name = strings.Part(offset, 32).StringAt(0);
        name.compare(0, 7, ".debug_") == 0)
      parts.sections.push_back(
          {name.substr(1),
           file.Part(section.offset, std::min(section.size_in_file, section.size_in_memory))});
  }
  return true;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
