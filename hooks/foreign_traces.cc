// All of the target `enforce::foreign_traces`: it stands in front of the C++ runtime's
// `__cxa_throw`, for the whole process.

#include "src/report/foreign_traces.h"

#include <dlfcn.h>

#include <typeinfo>

using enforce::internal::Destructor;

// Under another name in C++, since the compiler makes no tail call in a function that never
// returns.
extern "C" __attribute__((visibility("default"))) void ThrowWithTrace(
    void* object, std::type_info* type, Destructor destructor) __asm__("__cxa_throw");

void ThrowWithTrace(void* object, std::type_info* type, Destructor destructor) {
  static const auto kRuntimeThrow =
      reinterpret_cast<decltype(&ThrowWithTrace)>(dlsym(RTLD_NEXT, "__cxa_throw"));
  kRuntimeThrow(
      object, type,
      enforce::internal::RememberThrow(object, type, destructor, __builtin_return_address(0)));
}
