// An executable, a library or a debug file, in any format: its build id and its sections.
//
// Scope. This folder finds the parts of a file, and knows nothing of what DWARF says in them. A
// file may be damaged, or change while it is read.

#ifndef ENFORCE_SRC_TRACE_OBJECT_OBJECT_FILE_H_
#define ENFORCE_SRC_TRACE_OBJECT_OBJECT_FILE_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "src/trace/bytes.h"
#include "src/trace/object/compressed.h"
#include "src/trace/object/disk_file.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// What a format's reader finds.
struct ObjectParts {
  struct Section {
    std::string name;  // As ELF spells it, without the first dot: "debug_info".
    Bytes bytes;
  };

  // The first of that name. Empty if there is none.
  Bytes Find(std::string_view name) const;

  Bytes Decompress(Compression compression, Bytes packed, std::uint64_t size) {
    return compressed.emplace_back(compression, packed, size).bytes();
  }

  std::string build_id;    // Raw bytes.
  std::uint64_t base = 0;  // An address in the debug info, less the same place as a frame's offset.
  std::vector<Section> sections;  // Those with debug info, or a link to it.
  std::deque<Compressed> compressed;
};

// Each returns false for a file of another format.
using ReadFormat = bool (*)(Bytes file, ObjectParts& parts);
bool ReadElf(Bytes file, ObjectParts& parts);
bool ReadPe(Bytes file, ObjectParts& parts);
bool ReadMachO(Bytes file, ObjectParts& parts);

struct ObjectFile {
  // Null unless `path` is a file of that format. Throws `std::bad_alloc` if memory or descriptors
  // ran out.
  static std::unique_ptr<ObjectFile> Open(std::string path, ReadFormat read);

  explicit ObjectFile(std::string file_path) : path(std::move(file_path)) {}
  ObjectFile(const ObjectFile&) = delete;
  ObjectFile& operator=(const ObjectFile&) = delete;

  std::string path;
  DiskFile disk{path.c_str()};
  ObjectParts parts;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_OBJECT_OBJECT_FILE_H_
