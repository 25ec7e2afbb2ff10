#ifndef ENFORCE_SRC_PLATFORM_POSIX_LOADER_H_
#define ENFORCE_SRC_PLATFORM_POSIX_LOADER_H_

#include <dlfcn.h>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A new handle to a module that is loaded, or null. A static executable has no such module, and its
// linker would warn of any direct use of `dlopen`.
inline void* OpenIfLoaded(const char* path, int flags = 0) {
  const auto open = reinterpret_cast<void* (*)(const char*, int)>(dlsym(RTLD_DEFAULT, "dlopen"));
  return open != nullptr ? open(path, RTLD_LAZY | RTLD_NOLOAD | flags) : nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_POSIX_LOADER_H_
