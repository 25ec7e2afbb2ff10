// Questions to the operating system.

#ifndef ENFORCE_SRC_PLATFORM_PROCESS_H_
#define ENFORCE_SRC_PLATFORM_PROCESS_H_

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Keeps the module that has this copy of the library loaded. Its errors need its code.
void KeepThisModuleLoaded();

// Whether a few files could be opened now.
bool HasFreeDescriptors();

// Whether `errno` says that memory or descriptors ran out.
bool IsShortage(int error_number);

// The end of the calling thread's own stack, or 0 if it is running on another, such as a fiber's.
std::uintptr_t EndOfThreadStack();

bool IsTerminal(std::FILE* file);

// Gives up if nothing can be written for a second. It is safe in a signal handler.
void WriteToDescriptor(int descriptor, std::string_view text);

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

#endif  // ENFORCE_SRC_PLATFORM_PROCESS_H_
