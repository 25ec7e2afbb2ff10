#ifndef ENFORCE_SRC_PLATFORM_LINUX_FILES_H_
#define ENFORCE_SRC_PLATFORM_LINUX_FILES_H_

#include <cstdint>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Whether a few files could be opened now.
bool HasFreeDescriptors();

// Whether `errno` says that memory or descriptors ran out.
bool IsShortage(int error_number);

// A regular file, mapped into memory. It allocates nothing.
class MappedFile {
 public:
  explicit MappedFile(const char* path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  // Empty if it could not be read, and `errno` then says why.
  std::string_view bytes() const { return bytes_; }

  int descriptor() const { return descriptor_; }
  void CloseDescriptor();

  // Whether the file, if it is still at `path`, has been written to. Reading the mapping of a
  // shortened file is a crash.
  bool Overwritten(const char* path) const;

 private:
  int descriptor_ = -1;
  std::string_view bytes_;
  std::uint64_t device_ = 0;
  std::uint64_t inode_ = 0;
  std::int64_t modified_ = 0;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_LINUX_FILES_H_
