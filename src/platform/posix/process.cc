#include "src/platform/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <utility>

#include "src/platform/errno_guard.h"
#include "src/platform/thread_word.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

std::int64_t ModifiedAt(const struct stat& status) {
  return status.st_mtim.tv_sec * std::int64_t{1000000000} + status.st_mtim.tv_nsec;
}

}  // namespace

void KeepThisModuleLoaded() {
  Dl_info module = {};
  // The executable's name would make the loader search for a file.
  if (dladdr(reinterpret_cast<void*>(&KeepThisModuleLoaded), &module) == 0 ||
      getauxval(AT_PHDR) - reinterpret_cast<std::uintptr_t>(module.dli_fbase) <
          getauxval(AT_PAGESZ)) {
    return;
  }
  if (dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr) dlerror();
}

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

std::uintptr_t EndOfThreadStack() {
  static ThreadWord begin;
  static ThreadWord end;
  if (pthread_attr_t attributes;
      end.Get() == 0 && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* lowest = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    if (begin.Set(reinterpret_cast<std::uintptr_t>(lowest))) end.Set(begin.Get() + size);
  }
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return begin.Get() <= here && here < end.Get() ? end.Get() : 0;
}

bool IsTerminal(std::FILE* file) { return isatty(fileno(file)) != 0; }

void WriteToDescriptor(int descriptor, std::string_view text) {
  constexpr int kMilliseconds = 1000;
  for (pollfd target = {descriptor, POLLOUT, 0}; !text.empty();) {
    const int ready = poll(&target, 1, kMilliseconds);
    const ssize_t written =
        ready > 0 ? write(descriptor, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF))
                  : ready;
    if (written == 0 || (written < 0 && errno != EINTR)) return;
    text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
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
