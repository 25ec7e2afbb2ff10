// A regular file that is open for reading. Nothing here allocates or maps memory, so a file that
// shrinks meanwhile is only short.

#ifndef ENFORCE_SRC_PLATFORM_FILE_H_
#define ENFORCE_SRC_PLATFORM_FILE_H_

#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// It differs after any write to the file, and for another file at its path.
struct FileStamp {
  bool operator==(const FileStamp& other) const {
    return id == other.id && size == other.size && modified == other.modified &&
           changed == other.changed;
  }

  std::uint64_t id = 0;
  std::uint64_t size = 0;
  std::int64_t modified = 0;  // In nanoseconds since 1970.
  std::int64_t changed = 0;   // The same, where the system has a time that nobody can set back.
};

class File {
 public:
  // `path` is UTF-8. A pipe or a device is not opened, since that could block or have effects.
  explicit File(const char* path) noexcept;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  bool is_open() const { return handle_ != kClosed; }

  // Whether it failed to open only because memory or descriptors ran out.
  bool lacked_room() const { return lacked_room_; }

  FileStamp Stamp() const noexcept;

  // Returns how many bytes it has read.
  std::size_t Read(std::uint64_t offset, char* out, std::size_t size) const noexcept;

 private:
  static constexpr std::intptr_t kClosed = -1;

  std::intptr_t handle_ = kClosed;
  bool lacked_room_ = false;
};

// Whether `errno` says that memory or descriptors ran out.
inline bool IsShortage(int error_number) {
  return error_number == ENOMEM || error_number == EMFILE || error_number == ENFILE;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_FILE_H_
