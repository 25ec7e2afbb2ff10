#include "src/platform/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

File::File(const char* path) noexcept {
  if (struct stat status = {}; stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return;
  handle_ = open(path, O_RDONLY | O_CLOEXEC);
  lacked_room_ = !is_open() && IsShortage(errno);
}

File::~File() {
  if (is_open()) close(static_cast<int>(handle_));
}

FileStamp File::Stamp() const noexcept {
  struct stat status = {};
  if (!is_open() || fstat(static_cast<int>(handle_), &status) != 0) return {};
  const auto nanoseconds = [](timespec time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                     static_cast<std::uint64_t>(time.tv_nsec));
  };
  return {status.st_ino, static_cast<std::uint64_t>(status.st_size), nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim)};
}

std::size_t File::Read(std::uint64_t offset, char* out, std::size_t size) const noexcept {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = pread(static_cast<int>(handle_), out + done, size - done,
                                static_cast<off_t>(offset + done));
    if (count == 0 || (count < 0 && errno != EINTR)) break;
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return done;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
