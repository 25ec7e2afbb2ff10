#include "src/platform/process.h"

#include <dlfcn.h>
#include <pthread.h>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

void KeepModuleLoaded(const void* address) noexcept {
  Dl_info module = {};
  if (dladdr(address, &module) != 0 &&
      dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr) {
    dlerror();
  }
}

std::uintptr_t EndOfThreadStack() {
  const auto end = reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self()));
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return end - here < pthread_get_stacksize_np(pthread_self()) ? end : 0;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
