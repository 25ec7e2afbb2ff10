#include "src/trace/elf_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <new>
#include <tuple>
#include <utility>

#include "absl/strings/escaping.h"

namespace enforce::internal {
namespace {

// libdw's own handler ends the process.
__attribute__((noreturn)) void ThrowBadAlloc() { throw std::bad_alloc(); }

}  // namespace

std::string ToHex(std::string_view bytes) {
  return absl::BytesToHexString({bytes.data(), bytes.size()});
}

std::unique_ptr<ElfFile> ElfFile::Open(const Libdw& libdw, std::string path) {
  std::unique_ptr<ElfFile> file(new ElfFile(libdw, std::move(path)));
  // Opening a device or a pipe could block, or have effects.
  if (stat(file->path_.c_str(), &file->status_) != 0 || !S_ISREG(file->status_.st_mode)) {
    return nullptr;
  }
  file->descriptor_ = open(file->path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (file->descriptor_ < 0) return nullptr;
  file->elf_ = libdw.elf_begin(file->descriptor_, ELF_C_READ_MMAP, nullptr);
  if (libdw.elf_kind(file->elf_) != ELF_K_ELF) return nullptr;
  return file;
}

ElfFile::~ElfFile() {
  libdw_.dwarf_end(dwarf_);
  libdw_.elf_end(elf_);
  if (descriptor_ >= 0) close(descriptor_);
}

std::string ElfFile::BuildId() const {
  const void* bytes = nullptr;
  const ssize_t size = libdw_.dwelf_elf_gnu_build_id(elf_, &bytes);
  return size > 0 ? ToHex({static_cast<const char*>(bytes), static_cast<std::size_t>(size)}) : "";
}

ElfFile::DebugLink ElfFile::Link() const {
  DebugLink link;
  if (const char* name = libdw_.dwelf_elf_gnu_debuglink(elf_, &link.checksum)) link.name = name;
  return link;
}

std::uint32_t ElfFile::Checksum() const {
  std::size_t size = 0;
  const char* const bytes = libdw_.elf_rawfile(elf_, &size);
  return static_cast<std::uint32_t>(
      libdw_.crc32_z(0, reinterpret_cast<const unsigned char*>(bytes), size));
}

Dwarf* ElfFile::ReadDwarf() {
  if (descriptor_ < 0) return dwarf_;
  dwarf_ = libdw_.dwarf_begin_elf(elf_, DWARF_C_READ, nullptr);
  if (dwarf_ != nullptr) libdw_.dwarf_new_oom_handler(dwarf_, ThrowBadAlloc);
  libdw_.elf_cntl(elf_, ELF_C_FDDONE);
  close(std::exchange(descriptor_, -1));
  return dwarf_;
}

template <class Visit>
void ElfFile::ForEachFunction(Visit visit) const {
  for (Elf_Scn* section = nullptr; (section = libdw_.elf_nextscn(elf_, section)) != nullptr;) {
    GElf_Shdr header;
    if (libdw_.gelf_getshdr(section, &header) == nullptr ||
        (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM)) {
      continue;
    }
    Elf_Data* const symbols = libdw_.elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int i = 0; libdw_.gelf_getsym(symbols, i, &symbol) != nullptr; ++i) {
      if (symbol.st_size != 0 && GELF_ST_TYPE(symbol.st_info) == STT_FUNC &&
          symbol.st_shndx != SHN_UNDEF) {
        if (visit(Function{symbol.st_value, symbol.st_value + symbol.st_size, header.sh_link,
                           symbol.st_name}))
          return;
      }
    }
  }
}

const char* ElfFile::FindSymbol(std::uint64_t address) {
  // Sorting the symbols costs about as much as this many scans.
  constexpr int kScans = 16;
  std::optional<Function> found;
  if (scans_ < kScans) {
    ++scans_;
    ForEachFunction([&](const Function& function) {
      if (function.Holds(address)) found = function;
      return found.has_value();
    });
  } else {
    if (!by_end_) by_end_ = SortFunctions();
    const auto next = std::partition_point(by_end_->begin(), by_end_->end(),
                                           [&](const Function& f) { return f.end <= address; });
    // It is the next one, unless one function lies inside another.
    const auto holder =
        std::find_if(next, by_end_->end(), [&](const Function& f) { return f.Holds(address); });
    if (holder != by_end_->end()) found = *holder;
  }
  return found ? libdw_.elf_strptr(elf_, found->string_table, found->name) : nullptr;
}

// Of several names for one function, the first stays first.
std::vector<ElfFile::Function> ElfFile::SortFunctions() const {
  std::vector<Function> all;
  ForEachFunction([&](const Function& function) {
    all.push_back(function);
    return false;
  });
  std::stable_sort(all.begin(), all.end(),
                   [](const Function& a, const Function& b) { return a.end < b.end; });
  return all;
}

bool ElfFile::Overwritten() const {
  struct stat now = {};
  if (stat(path_.c_str(), &now) != 0) return false;
  const auto inode = [](const struct stat& s) { return std::tie(s.st_dev, s.st_ino); };
  const auto version = [](const struct stat& s) {
    return std::tie(s.st_size, s.st_mtim.tv_sec, s.st_mtim.tv_nsec);
  };
  return inode(now) == inode(status_) && version(now) != version(status_);
}

}  // namespace enforce::internal
