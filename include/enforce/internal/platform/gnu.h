// GCC, Clang and nvcc. standard.h says what each name is for.

#ifndef ENFORCE_INTERNAL_PLATFORM_GNU_H_
#define ENFORCE_INTERNAL_PLATFORM_GNU_H_

#if defined(_WIN32)
#ifdef ENFORCE_INTERNAL_BUILDING_SHARED
#define ENFORCE_INTERNAL_EXPORT __attribute__((dllexport))
#endif
#else
#define ENFORCE_INTERNAL_HIDDEN __attribute__((visibility("hidden")))
#if defined(ENFORCE_INTERNAL_BUILDING_SHARED)
#define ENFORCE_INTERNAL_EXPORT __attribute__((visibility("default")))
#elif defined(__clang__) && !defined(__NVCC__)
// libstdc++ tells types apart by name, but libc++ needs one type for all modules.
#define ENFORCE_INTERNAL_EXPORT_THROWN __attribute__((type_visibility("default")))
#endif
#endif

// nvcc 12 takes a `constexpr` variable template for static, and warns.
#if defined(__NVCC__) && __CUDACC_VER_MAJOR__ < 13
#define ENFORCE_INTERNAL_HIDDEN_CONSTANT
#endif

#ifdef __ELF__
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFORCE_INTERNAL_IF_LINKED(alias, function) \
  static decltype(::function) alias __attribute__((weakref(#function), unused))
// NOLINTEND(bugprone-macro-parentheses)
#endif

#if defined(__clang__) && !defined(__NVCC__)
#define ENFORCE_INTERNAL_NO_DEBUG __attribute__((nodebug))
#define ENFORCE_INTERNAL_BORROWED [[clang::lifetimebound]]
#define ENFORCE_INTERNAL_SHARED \
  __attribute__((cold, noinline)) ENFORCE_INTERNAL_HIDDEN ENFORCE_INTERNAL_NO_DEBUG
// Calls to it are kept apart, so that each has its own line in a trace.
#define ENFORCE_INTERNAL_COLD __attribute__((cold, noinline, nomerge))
#else
#define ENFORCE_INTERNAL_SHARED __attribute__((cold, noinline, noclone)) ENFORCE_INTERNAL_HIDDEN
#define ENFORCE_INTERNAL_COLD __attribute__((cold, noinline))
#define ENFORCE_INTERNAL_KEEP_APART(constant) __asm__ volatile("" : : "X"(constant))
#endif

#define ENFORCE_INTERNAL_ALWAYS_INLINE \
  __attribute__((always_inline)) ENFORCE_INTERNAL_NO_DEBUG inline
#ifdef __OPTIMIZE__
#define ENFORCE_INTERNAL_INLINE ENFORCE_INTERNAL_HIDDEN ENFORCE_INTERNAL_ALWAYS_INLINE
#else
#define ENFORCE_INTERNAL_INLINE ENFORCE_INTERNAL_HIDDEN ENFORCE_INTERNAL_NO_DEBUG inline
#endif
#define ENFORCE_INTERNAL_NOINLINE __attribute__((noinline))
#define ENFORCE_INTERNAL_NORETURN __attribute__((noreturn))
#define ENFORCE_INTERNAL_NEVER_NULL __attribute__((returns_nonnull))

#define ENFORCE_INTERNAL_RETURN_ADDRESS __builtin_return_address(0)
#define ENFORCE_INTERNAL_ADDRESS_OF __builtin_addressof
#define ENFORCE_INTERNAL_MEMCPY __builtin_memcpy
#define ENFORCE_INTERNAL_LIKELY(condition) __builtin_expect(condition, true)
#define ENFORCE_INTERNAL_UNREACHABLE __builtin_unreachable()
#define ENFORCE_INTERNAL_FUNCTION __builtin_FUNCTION()
#define ENFORCE_INTERNAL_CALLER_FILE __builtin_FILE()
#define ENFORCE_INTERNAL_CALLER_LINE __builtin_LINE()
#define ENFORCE_INTERNAL_CALLER_FUNCTION __builtin_FUNCTION()

// The optimiser forgets what it knew of a variable, and of all memory.
#define ENFORCE_INTERNAL_FORGET(variable) asm volatile("" : "+r"(variable) : : "memory")

// Clang 22 calls `__COUNTER__` an extension. Nothing silences that in an argument of another macro.
#if defined(__clang__) && __clang_major__ >= 22
#define ENFORCE_INTERNAL_UNIQUE_NAME                                                        \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wc2y-extensions\"") \
      ENFORCE_INTERNAL_PASTE_EXPANDED(enforce_scope_, __COUNTER__) _Pragma("clang diagnostic pop")
#else
#define ENFORCE_INTERNAL_UNIQUE_NAME ENFORCE_INTERNAL_PASTE_EXPANDED(enforce_scope_, __COUNTER__)
#endif

// Before GCC 13, in a statement with a `co_await`, an aggregate's member is a copy of a temporary's
// bytes, and the temporary is destroyed too. Only a file that has <coroutine> by then can be hit.
#if !defined(__clang__) && __GNUC__ < 13 && defined(__cpp_impl_coroutine)
#define ENFORCE_INTERNAL_IF_MEMBERS_ARE_ELIDED \
  ENFORCE_INTERNAL_PASTE_EXPANDED(ENFORCE_INTERNAL_WITH_, __cpp_lib_coroutine)
// NOLINTBEGIN(readability-identifier-naming)
#define ENFORCE_INTERNAL_WITH___cpp_lib_coroutine(then, otherwise) then
// NOLINTEND(readability-identifier-naming)
#define ENFORCE_INTERNAL_WITH_201902L(then, otherwise) otherwise
#else
#define ENFORCE_INTERNAL_IF_MEMBERS_ARE_ELIDED(then, otherwise) then
#endif

#define ENFORCE_INTERNAL_HAS_COMMA_PASTE 1
#define ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS 1

// clang-format off
#define ENFORCE_INTERNAL_BEGIN_MIXED_NUMBERS               \
  _Pragma("GCC diagnostic push")                           \
  _Pragma("GCC diagnostic ignored \"-Wconversion\"")       \
  _Pragma("GCC diagnostic ignored \"-Wdouble-promotion\"") \
  _Pragma("GCC diagnostic ignored \"-Wfloat-equal\"")      \
  _Pragma("GCC diagnostic ignored \"-Wsign-compare\"")
// clang-format on
#define ENFORCE_INTERNAL_END_MIXED_NUMBERS _Pragma("GCC diagnostic pop")

#endif  // ENFORCE_INTERNAL_PLATFORM_GNU_H_
