#ifndef ENFORCE_SRC_PLATFORM_MANGLING_H_
#define ENFORCE_SRC_PLATFORM_MANGLING_H_

#include <cstdlib>
#include <memory>
#include <new>

#include "src/platform/exceptions.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

using Demangled = std::unique_ptr<char, decltype(&std::free)>;

// Null if it is no mangled name. Microsoft's runtime gives out none. It takes about a hundred bytes
// of stack for each of the name's.
inline Demangled CallDemangler([[maybe_unused]] const char* mangled) {
  Demangled name(nullptr, &std::free);
#ifdef ENFORCE_INTERNAL_ITANIUM
#ifdef _LIBCPP_VERSION  // libc++abi aborts if it cannot allocate, so there must be room first.
  ::operator delete(::operator new(32768));
#endif
  int status = 0;
  name.reset(abi::__cxa_demangle(mangled, nullptr, nullptr, &status));
  if (status == -1) throw std::bad_alloc();
#endif
  return name;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_MANGLING_H_
