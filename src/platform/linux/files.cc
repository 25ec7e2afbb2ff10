#include "src/platform/linux/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <utility>

#include "src/platform/errno_guard.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

std::int64_t ModifiedAt(const struct stat& status) {
  return status.st_mtim.tv_sec * std::int64_t{1000000000} + status.st_mtim.tv_nsec;
}

}  // namespace

bool HasFreeDescriptors() {
  const ErrnoGuard guard;
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return !IsShortage(errno);
  close(ends[0]);
  close(ends[1]);
  return true;
}

bool IsShortage(int error_number) {
  return error_number == ENOMEM || error_number == EMFILE || error_number == ENFILE;
}

MappedFile::MappedFile(const char* path) {
  // Opening a device or a pipe could block, or have effects.
  struct stat status = {};
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return;
  descriptor_ = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) return;
  const auto size = static_cast<std::size_t>(status.st_size);
  void* const memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
  if (memory != MAP_FAILED) bytes_ = {static_cast<const char*>(memory), size};
  device_ = status.st_dev;
  inode_ = status.st_ino;
  modified_ = ModifiedAt(status);
}

MappedFile::~MappedFile() {
  const ErrnoGuard guard;
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
  CloseDescriptor();
}

void MappedFile::CloseDescriptor() {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
}

bool MappedFile::Overwritten(const char* path) const {
  struct stat now = {};
  return stat(path, &now) == 0 && now.st_dev == device_ && now.st_ino == inode_ &&
         (static_cast<std::size_t>(now.st_size) != bytes_.size() || ModifiedAt(now) != modified_);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
