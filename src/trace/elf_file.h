#ifndef ENFORCE_SRC_TRACE_ELF_FILE_H_
#define ENFORCE_SRC_TRACE_ELF_FILE_H_

#include <sys/stat.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "src/trace/libdw.h"

namespace enforce::internal {

// An executable, a shared library or a debug file, mapped into memory.
class ElfFile {
 public:
  // Null unless `path` is a regular ELF file.
  static std::unique_ptr<ElfFile> Open(const Libdw& libdw, std::string path);

  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;
  ~ElfFile();

  const std::string& path() const { return path_; }

  // In hexadecimal; empty if there is none.
  std::string BuildId() const;

  // The name and the checksum of the debug file that this one links to; the name may be empty.
  struct DebugLink {
    std::string name;
    std::uint32_t checksum = 0;
  };
  DebugLink Link() const;
  std::uint32_t Checksum() const;

  // Null if there is no debug info. It also gives back the file descriptor, which libdw needs until
  // then, to find the files that lie beside this one.
  Dwarf* ReadDwarf();

  // The mangled name of the function that holds `address`, or null.
  const char* FindSymbol(std::uint64_t address);

  // Whether the file has been written to. Reading the mapping of a shortened file is a crash.
  bool Overwritten() const;

 private:
  struct Function {
    bool Holds(std::uint64_t address) const { return begin <= address && address < end; }

    std::uint64_t begin;
    std::uint64_t end;
    std::uint32_t string_table;
    std::uint32_t name;
  };

  ElfFile(const Libdw& libdw, std::string path) : libdw_(libdw), path_(std::move(path)) {}

  // Stops when `visit` returns true.
  template <class Visit>
  void ForEachFunction(Visit visit) const;
  std::vector<Function> SortFunctions() const;

  const Libdw& libdw_;
  std::string path_;
  int descriptor_ = -1;
  struct stat status_ = {};
  Elf* elf_ = nullptr;
  Dwarf* dwarf_ = nullptr;
  int scans_ = 0;
  std::optional<std::vector<Function>> by_end_;
};

std::string ToHex(std::string_view bytes);

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_TRACE_ELF_FILE_H_
