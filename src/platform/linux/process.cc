#include "src/platform/process.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/auxv.h>

#include "src/platform/posix/loader.h"
#include "src/platform/thread_word.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

void KeepModuleLoaded(const void* address) noexcept {
  Dl_info module = {};
  // The executable's name would make the loader search for a file.
  if (dladdr(address, &module) == 0 ||
      getauxval(AT_PHDR) - reinterpret_cast<std::uintptr_t>(module.dli_fbase) <
          getauxval(AT_PAGESZ)) {
    return;
  }
  if (OpenIfLoaded(module.dli_fname, RTLD_NODELETE) == nullptr) dlerror();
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

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
