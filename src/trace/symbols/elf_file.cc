#include "src/trace/symbols/elf_file.h"

#include <elf.h>
#include <link.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <new>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

using SectionHeader = ElfW(Shdr);

// These two give zeros, or nothing, for what lies outside `bytes`.

template <class T>
T At(std::string_view bytes, std::uint64_t index) {
  T value = {};
  if (index < bytes.size() / sizeof(T))
    std::memcpy(&value, bytes.data() + index * sizeof(T), sizeof(T));
  return value;
}

std::string_view Part(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  return offset <= bytes.size() && size <= bytes.size() - offset ? bytes.substr(offset, size) : "";
}

std::string_view ContentOf(const SectionHeader& header, std::string_view bytes) {
  return header.sh_type != SHT_NOBITS ? Part(bytes, header.sh_offset, header.sh_size) : "";
}

// It ends in a NUL, so every name in it does.
std::string_view StringTable(const SectionHeader& header, std::string_view bytes) {
  const std::string_view table = ContentOf(header, bytes);
  return table.substr(0, table.rfind('\0') + 1);
}

template <class Visit>
void ForEachSection(std::string_view headers, Visit visit) {
  for (std::size_t i = 0; i < headers.size() / sizeof(SectionHeader); ++i)
    visit(At<SectionHeader>(headers, i));
}

}  // namespace

ElfImage::ElfImage(std::string_view bytes) : bytes_(bytes) {
  const auto file = At<ElfW(Ehdr)>(bytes, 0);
  if (bytes.substr(0, SELFMAG) != ELFMAG || file.e_shentsize != sizeof(SectionHeader)) return;
  // With very many sections, the first one's header has these numbers.
  const auto first = At<SectionHeader>(Part(bytes, file.e_shoff, sizeof(SectionHeader)), 0);
  const std::uint64_t count = file.e_shnum != 0 ? file.e_shnum : first.sh_size;
  headers_ = Part(bytes, file.e_shoff, count * sizeof(SectionHeader));
  names_ = StringTable(
      At<SectionHeader>(headers_, file.e_shstrndx != SHN_XINDEX ? file.e_shstrndx : first.sh_link),
      bytes);
}

std::string_view ElfImage::Section(std::string_view name) const {
  std::string_view content;
  ForEachSection(headers_, [&](const SectionHeader& header) {
    if (header.sh_name < names_.size() && &names_[header.sh_name] == name)
      content = ContentOf(header, bytes_);
  });
  return content;
}

std::string_view ElfImage::BuildId() const {
  std::string_view id;
  ForEachSection(headers_, [&](const SectionHeader& header) {
    if (id.empty() && header.sh_type == SHT_NOTE)
      id = FindBuildIdNote(ContentOf(header, bytes_), header.sh_addralign);
  });
  return id;
}

void ElfImage::ForEachFunction(FunctionRef<void(const Symbol&)> visit) const {
  ForEachSection(headers_, [&](const SectionHeader& header) {
    if (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM) return;
    const std::string_view symbols = ContentOf(header, bytes_);
    const std::string_view names = StringTable(At<SectionHeader>(headers_, header.sh_link), bytes_);
    for (std::size_t i = 0; i < symbols.size() / sizeof(ElfW(Sym)); ++i) {
      const auto symbol = At<ElfW(Sym)>(symbols, i);
      if (symbol.st_size != 0 && ELF64_ST_TYPE(symbol.st_info) == STT_FUNC &&
          symbol.st_shndx != SHN_UNDEF && symbol.st_name < names.size()) {
        visit({symbol.st_value, symbol.st_value + symbol.st_size, &names[symbol.st_name]});
      }
    }
  });
}

std::string_view FindBuildIdNote(std::string_view notes, std::uint64_t alignment) {
  const std::uint64_t mask = alignment == 8 ? 7 : 3;
  while (notes.size() >= sizeof(ElfW(Nhdr))) {
    const auto note = At<ElfW(Nhdr)>(notes, 0);
    const std::uint64_t content = (sizeof(note) + note.n_namesz + mask) & ~mask;
    if (note.n_type == NT_GNU_BUILD_ID && Part(notes, sizeof(note), 3) == "GNU")
      return Part(notes, content, note.n_descsz);
    notes.remove_prefix(
        std::min<std::uint64_t>(notes.size(), (content + note.n_descsz + mask) & ~mask));
  }
  return {};
}

std::unique_ptr<ElfFile> ElfFile::Open(std::string path) {
  errno = 0;
  auto file = std::make_unique<ElfFile>(std::move(path));
  if (file->mapped.bytes().empty() && IsShortage(errno)) throw std::bad_alloc();
  return file->image.valid() ? std::move(file) : nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
