// What the standard does not offer for exceptions. The Itanium C++ ABI has it, and each function
// says what it does elsewhere.

#ifndef ENFORCE_SRC_PLATFORM_EXCEPTIONS_H_
#define ENFORCE_SRC_PLATFORM_EXCEPTIONS_H_

#if __has_include(<cxxabi.h>) && !defined(_MSC_VER)
#include <cxxabi.h>
#define ENFORCE_INTERNAL_ITANIUM
#endif

#include <cstddef>
#include <exception>
#include <typeinfo>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

using Destructor = void (*)(void* object);

#if defined(ENFORCE_INTERNAL_ITANIUM) && !defined(ENFORCE_INTERNAL_PORTABLE)

// Whether the next two exist. If not, `throw` does their work.
inline constexpr bool kCanThrowAnyType = true;

inline void* AllocateException(std::size_t size) noexcept {
  return abi::__cxa_allocate_exception(size);
}

// Throws an object from `AllocateException`, by a tail call: the unwinder then starts in the
// caller's caller. Behind the pointer, the compiler does not see that it never returns.
ENFORCE_INTERNAL_ALWAYS_INLINE void ThrowObject(void* object, const std::type_info& type,
                                                Destructor destructor) {
  void (*const volatile runtime_throw)(void*, std::type_info*, Destructor) = &abi::__cxa_throw;
  runtime_throw(object, const_cast<std::type_info*>(&type), destructor);
}

#else

inline constexpr bool kCanThrowAnyType = false;
inline void* AllocateException(std::size_t /*size*/) noexcept { std::terminate(); }
inline void ThrowObject(void* /*object*/, const std::type_info& /*type*/,
                        Destructor /*destructor*/) {}

#endif

// Of the exception that is being handled. It is `void` if the runtime does not say.
inline const std::type_info& CurrentExceptionType() {
#ifdef ENFORCE_INTERNAL_ITANIUM
  return *abi::__cxa_current_exception_type();
#else
  return typeid(void);
#endif
}

// Whether both have the same function for `what()`. It may say no where it cannot tell.
bool HasSameWhat(const std::exception& a, const std::exception& b) noexcept;

// Whether each thread has a terminate handler of its own.
#ifdef _MSC_VER
inline constexpr bool kTerminatesByThread = true;
#else
inline constexpr bool kTerminatesByThread = false;
#endif

// Whether it only prints the exception and aborts.
inline bool IsRuntimesOwn(std::terminate_handler handler) {
#ifdef __GLIBCXX__
  if (handler == __gnu_cxx::__verbose_terminate_handler) return true;
#endif
  return handler == nullptr;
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
