#ifndef ENFORCE_INTERNAL_PLATFORM_KEEP_LOADED_H_
#define ENFORCE_INTERNAL_PLATFORM_KEEP_LOADED_H_

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Makes the module that has this address stay in memory after it is closed.
ENFORCE_INTERNAL_EXPORT void KeepModuleLoaded(const void* address) noexcept;

template <class Void>
struct ENFORCE_INTERNAL_HIDDEN ModuleKeeper {
  ModuleKeeper() { KeepModuleLoaded(this); }
  static ModuleKeeper instance;
};
template <class Void>
ModuleKeeper<Void> ModuleKeeper<Void>::instance;

// For code that makes errors of a `Class`, which need that code for as long as they live. It acts
// once, as the module is loaded: a failure must not wait for the loader's lock.
template <class Class>
ENFORCE_INTERNAL_INLINE void KeepThisModuleLoaded() {
#ifndef ENFORCE_INTERNAL_BUILDING_SHARED  // That one is kept already.
  static_cast<void>(&ModuleKeeper<decltype(void(sizeof(Class)))>::instance);
#endif
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PLATFORM_KEEP_LOADED_H_
