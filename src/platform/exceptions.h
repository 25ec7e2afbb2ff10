// What the standard does not offer for exceptions, from the Itanium C++ ABI.

#ifndef ENFORCE_SRC_PLATFORM_EXCEPTIONS_H_
#define ENFORCE_SRC_PLATFORM_EXCEPTIONS_H_

#include <cxxabi.h>

#include <cstddef>
#include <exception>
#include <typeinfo>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

using Destructor = void (*)(void* object);

inline void* AllocateException(std::size_t size) noexcept {
  return abi::__cxa_allocate_exception(size);
}

// Throws an object from `AllocateException`, by a tail call: the unwinder then starts in the
// caller's caller. Behind the pointer, the compiler does not see that it never returns.
__attribute__((always_inline)) inline void ThrowObject(void* object, const std::type_info& type,
                                                       Destructor destructor) {
  void (*const volatile runtime_throw)(void*, std::type_info*, Destructor) = &abi::__cxa_throw;
  runtime_throw(object, const_cast<std::type_info*>(&type), destructor);
}

// Of the exception that is being handled.
inline const std::type_info& CurrentExceptionType() { return *abi::__cxa_current_exception_type(); }

// Whether it only prints the exception and aborts.
inline bool IsRuntimesOwn([[maybe_unused]] std::terminate_handler handler) {
#ifdef __GLIBCXX__
  return handler == __gnu_cxx::__verbose_terminate_handler;
#else
  return false;
#endif
}

// Whether `catch (const Base&)` would take the object. It may say no where it cannot tell.
template <class Base>
bool IsCaughtAs([[maybe_unused]] void* object, [[maybe_unused]] const std::type_info& type) {
#ifdef __GLIBCXX__
  return typeid(Base).__do_catch(&type, &object, 1);
#else
  return false;
#endif
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_EXCEPTIONS_H_
