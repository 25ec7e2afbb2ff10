// Microsoft's compiler, and clang-cl. standard.h says what each name is for.

#ifndef ENFORCE_INTERNAL_PLATFORM_MSVC_H_
#define ENFORCE_INTERNAL_PLATFORM_MSVC_H_

#if defined(__cplusplus) && !defined(__clang__) && \
    (!defined(_MSVC_TRADITIONAL) || _MSVC_TRADITIONAL)
#error "enforce's macros need the standard preprocessor: compile with /Zc:preprocessor"
#endif

#ifdef ENFORCE_INTERNAL_BUILDING_SHARED
#define ENFORCE_INTERNAL_EXPORT __declspec(dllexport)
#endif

#define ENFORCE_INTERNAL_ALWAYS_INLINE __forceinline
#define ENFORCE_INTERNAL_INLINE __forceinline
#define ENFORCE_INTERNAL_SHARED __declspec(noinline)
#define ENFORCE_INTERNAL_COLD __declspec(noinline)
#define ENFORCE_INTERNAL_NOINLINE __declspec(noinline)
#define ENFORCE_INTERNAL_NORETURN __declspec(noreturn)

#ifdef __cplusplus
#include <cstring>

extern "C" void* _ReturnAddress();
#pragma intrinsic(_ReturnAddress)
#endif

#define ENFORCE_INTERNAL_RETURN_ADDRESS _ReturnAddress()
#define ENFORCE_INTERNAL_ADDRESS_OF __builtin_addressof
#define ENFORCE_INTERNAL_MEMCPY ::std::memcpy
#define ENFORCE_INTERNAL_LIKELY(condition) (condition)
#define ENFORCE_INTERNAL_UNREACHABLE __assume(false)
#define ENFORCE_INTERNAL_FUNCTION __builtin_FUNCTION()
#define ENFORCE_INTERNAL_CALLER_FILE __builtin_FILE()
#define ENFORCE_INTERNAL_CALLER_LINE __builtin_LINE()
#define ENFORCE_INTERNAL_CALLER_FUNCTION __builtin_FUNCTION()

#define ENFORCE_INTERNAL_UNIQUE_NAME ENFORCE_INTERNAL_PASTE_EXPANDED(enforce_scope_, __COUNTER__)
#define ENFORCE_INTERNAL_HAS_COMMA_PASTE 1
#ifdef __clang__
#define ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS 1
#endif

#define ENFORCE_INTERNAL_BEGIN_MIXED_NUMBERS \
  __pragma(warning(push)) __pragma(warning(disable : 4018 4244 4267 4389))
#define ENFORCE_INTERNAL_END_MIXED_NUMBERS __pragma(warning(pop))

#endif  // ENFORCE_INTERNAL_PLATFORM_MSVC_H_
