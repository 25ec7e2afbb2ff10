#include "src/trace/object/elf.h"

#include <elf.h>
#include <link.h>

#include <bit>
#include <cstring>

#include "enforce/internal/platform/span.h"
#include "src/trace/object/elf_note.h"
#include "src/trace/object/object_file.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

using SectionHeader = ElfW(Shdr);

Bytes Unpack(const ElfImage::Section& section, bool is_old_style, ObjectParts& parts) {
  if (section.is_compressed) {
    constexpr std::uint32_t kZstd = 2;
    const auto header = section.bytes.At<ElfW(Chdr)>(0);
    return parts.Decompress(header.ch_type == ELFCOMPRESS_ZLIB ? Compression::kZlib
                            : header.ch_type == kZstd          ? Compression::kZstd
                                                               : Compression::kUnknown,
                            section.bytes.Part(sizeof(header)), header.ch_size);
  }
  if (!is_old_style) return section.bytes;
  // "ZLIB", and the size with its highest byte first.
  return parts.Decompress(Compression::kZlib, section.bytes.Part(12),
                          std::byteswap(section.bytes.At<std::uint64_t>(4)));
}

}  // namespace

ElfImage::ElfImage(Bytes file) : file_(file) {
  const auto header = file.At<ElfW(Ehdr)>(0);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_shentsize != sizeof(SectionHeader))
    return;
  // With very many sections, the first one's header has these numbers.
  const auto first = file.At<SectionHeader>(header.e_shoff);
  const std::uint64_t count = header.e_shnum != 0 ? header.e_shnum : first.sh_size;
  headers_ = file.Part(header.e_shoff, count * sizeof(SectionHeader));
  names_ = SectionAt(header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : first.sh_link).bytes;
}

ElfImage::Section ElfImage::SectionAt(std::uint64_t index) const {
  const auto header = headers_.At<SectionHeader>(index * sizeof(SectionHeader));
  return {header.sh_type,
          (header.sh_flags & SHF_COMPRESSED) != 0,
          header.sh_addralign,
          names_.Part(header.sh_name),
          header.sh_type != SHT_NOBITS ? file_.Part(header.sh_offset, header.sh_size) : Bytes(),
          header.sh_link};
}

void ElfImage::ForEachSection(FunctionRef<void(const Section&)> visit) const {
  for (std::uint64_t i = 0; i < headers_.size() / sizeof(SectionHeader); ++i) visit(SectionAt(i));
}

std::string_view ElfImage::BuildId(char (&room)[256]) const {
  std::string_view id;
  ForEachSection([&](const Section& section) {
    if (id.empty() && section.type == SHT_NOTE)
      id = FindBuildIdNote(section.bytes.CopyTo(room, sizeof(room)), section.alignment);
  });
  return id;
}

void ElfImage::ForEachFunction(FunctionRef<void(const Symbol&)> visit) const {
  ForEachSection([&](const Section& section) {
    if (section.type != SHT_SYMTAB && section.type != SHT_DYNSYM) return;
    const Bytes names = SectionAt(section.link).bytes;
    ElfW(Sym) symbols[1024];
    for (Bytes rest = section.bytes; !rest.empty(); rest = rest.Part(sizeof(symbols))) {
      const std::size_t size =
          rest.CopyTo(reinterpret_cast<char*>(symbols), sizeof(symbols)).size();
      for (const ElfW(Sym) & symbol : Span<ElfW(Sym)>(symbols, size / sizeof(symbols[0]))) {
        if (symbol.st_size != 0 && ELF64_ST_TYPE(symbol.st_info) == STT_FUNC &&
            symbol.st_shndx != SHN_UNDEF)
          visit({symbol.st_value, symbol.st_value + symbol.st_size, names, symbol.st_name});
      }
    }
  });
}

bool ReadElf(Bytes file, ObjectParts& parts) {
  const ElfImage image(file);
  char room[256];
  parts.build_id = image.BuildId(room);
  image.ForEachSection([&](const ElfImage::Section& section) {
    const std::string_view start = section.name.CopyTo(room, 32);
    const std::string_view name = start.substr(0, start.find('\0'));
    const bool is_old_style = name.starts_with(".zdebug_");
    if (is_old_style || name.starts_with(".debug_") || name.starts_with(".gnu_debug"))
      parts.sections.push_back(
          {std::string(name.substr(is_old_style ? 2 : 1)), Unpack(section, is_old_style, parts)});
  });
  return image.valid();
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
