#ifndef ENFORCE_SRC_TRACE_SYMBOLS_ELF_FILE_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_ELF_FILE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "enforce/internal/platform/function_ref.h"
#include "src/platform/linux/files.h"
#include "src/trace/symbols/place.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct Symbol {
  bool Holds(std::uint64_t address) const { return begin <= address && address < end; }

  std::uint64_t begin;
  std::uint64_t end;
  const char* name;  // Mangled. It is followed by a NUL.
};

// Reads the bytes of an ELF file for this machine, which may be damaged. It allocates nothing.
class ElfImage {
 public:
  explicit ElfImage(std::string_view bytes);

  bool valid() const { return !headers_.empty(); }

  // Each is empty if there is none.
  std::string_view Section(std::string_view name) const;
  std::string_view BuildId() const;

  void ForEachFunction(FunctionRef<void(const Symbol&)> visit) const;

 private:
  std::string_view bytes_;
  std::string_view headers_;  // Of the sections.
  std::string_view names_;
};

// In a section or a segment of notes. Empty if there is none.
std::string_view FindBuildIdNote(std::string_view notes, std::uint64_t alignment);

// An executable, a shared library or a debug file.
struct ElfFile {
  // Null unless `path` is an ELF file. Throws `std::bad_alloc` if memory or descriptors ran out.
  static std::unique_ptr<ElfFile> Open(std::string path);

  explicit ElfFile(std::string file_path) : path(std::move(file_path)) {}

  std::string BuildId() const { return ToHex(image.BuildId()); }
  bool Overwritten() const { return mapped.Overwritten(path.c_str()); }

  std::string path;
  MappedFile mapped{path.c_str()};
  ElfImage image{mapped.bytes()};
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_ELF_FILE_H_
