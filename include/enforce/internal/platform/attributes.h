// The compiler attributes that the headers share.

#ifndef ENFORCE_INTERNAL_PLATFORM_ATTRIBUTES_H_
#define ENFORCE_INTERNAL_PLATFORM_ATTRIBUTES_H_

// The inline namespace that all of enforce is in, so that two releases in a process never bind to
// each other. It changes with the shared library's soname.
#define ENFORCE_INTERNAL_VERSION v0_2
#define ENFORCE_INTERNAL_BEGIN_NAMESPACE \
  namespace enforce {                    \
  inline namespace ENFORCE_INTERNAL_VERSION {
#define ENFORCE_INTERNAL_END_NAMESPACE \
  }                                    \
  }

#define ENFORCE_INTERNAL_QUOTE_EXPANDED(text) ENFORCE_INTERNAL_QUOTE(text)
#define ENFORCE_INTERNAL_QUOTE(text) #text

// Part of the shared library's interface. The static library hides all its functions, so that each
// module that links it keeps its copy to itself.
#ifdef ENFORCE_INTERNAL_BUILDING_SHARED
#define ENFORCE_INTERNAL_EXPORT __attribute__((visibility("default")))
#else
#define ENFORCE_INTERNAL_EXPORT
#endif

// A class that is thrown. libstdc++ tells types apart by name, but libc++ needs one type for all
// modules.
#if defined(__clang__) && !defined(__NVCC__) && !defined(ENFORCE_INTERNAL_BUILDING_SHARED)
#define ENFORCE_INTERNAL_EXPORT_THROWN __attribute__((type_visibility("default")))
#else
#define ENFORCE_INTERNAL_EXPORT_THROWN ENFORCE_INTERNAL_EXPORT
#endif

// Each module has its own copy, which it reaches without the loader.
#define ENFORCE_INTERNAL_HIDDEN __attribute__((visibility("hidden")))

// The same for a variable template. nvcc 12 takes one that is `constexpr` for static, and warns.
#if defined(__NVCC__) && __CUDACC_VER_MAJOR__ < 13
#define ENFORCE_INTERNAL_HIDDEN_CONSTANT
#else
#define ENFORCE_INTERNAL_HIDDEN_CONSTANT ENFORCE_INTERNAL_HIDDEN
#endif

#if defined(__clang__) && !defined(__NVCC__)
// Adds nothing to the program's debug info.
#define ENFORCE_INTERNAL_NO_DEBUG __attribute__((nodebug))
// Calls to it are kept apart, so that each has its own line in a trace.
#define ENFORCE_INTERNAL_NO_MERGE __attribute__((nomerge))
#define ENFORCE_INTERNAL_NO_CLONE
// The result refers to this parameter.
#define ENFORCE_INTERNAL_BORROWED [[clang::lifetimebound]]
#else
#define ENFORCE_INTERNAL_NO_DEBUG
#define ENFORCE_INTERNAL_NO_MERGE
#define ENFORCE_INTERNAL_NO_CLONE __attribute__((noclone))
#define ENFORCE_INTERNAL_BORROWED
#endif

// Leaves no stack frame, at any optimisation level.
#define ENFORCE_INTERNAL_ALWAYS_INLINE \
  __attribute__((always_inline)) ENFORCE_INTERNAL_NO_DEBUG inline

// A few instructions, which an optimiser must inline even on a cold path. In a debug build, all
// checks share one copy.
#ifdef __OPTIMIZE__
#define ENFORCE_INTERNAL_INLINE ENFORCE_INTERNAL_HIDDEN ENFORCE_INTERNAL_ALWAYS_INLINE
#else
#define ENFORCE_INTERNAL_INLINE ENFORCE_INTERNAL_HIDDEN ENFORCE_INTERNAL_NO_DEBUG inline
#endif

// A function in a header that runs only on failure. In any build, all checks share one copy.
#define ENFORCE_INTERNAL_SHARED   \
  __attribute__((cold, noinline)) \
  ENFORCE_INTERNAL_NO_CLONE ENFORCE_INTERNAL_HIDDEN ENFORCE_INTERNAL_NO_DEBUG

// A function of the library that a failed check calls, and whose return address starts the trace.
#define ENFORCE_INTERNAL_COLD __attribute__((cold, noinline)) ENFORCE_INTERNAL_NO_MERGE

// Such a function that throws. The file that defines it does not say that it never returns: it
// could then not end in a tail call, and each frame left on the stack slows the throw.
#ifdef ENFORCE_INTERNAL_DEFINES_THROWERS
#define ENFORCE_INTERNAL_THROWS ENFORCE_INTERNAL_COLD
#else
#define ENFORCE_INTERNAL_THROWS __attribute__((noreturn)) ENFORCE_INTERNAL_COLD
#endif

#define ENFORCE_INTERNAL_NOINLINE __attribute__((noinline))
#define ENFORCE_INTERNAL_RETURN_ADDRESS __builtin_return_address(0)

// An address below all the variables of the function's callers.
#define ENFORCE_INTERNAL_STACK_POINTER reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa())

// A global that is constructed before the program's own, and destroyed after them.
#define ENFORCE_INTERNAL_EARLY __attribute__((init_priority(101)))

// A small global that the first throw uses. It goes beside data that the loader has written, and
// not among untouched pages of zeros, each of which would cost a page fault.
#define ENFORCE_INTERNAL_WARM __attribute__((section(".data")))

// Declares `alias` as `function` if the program links that, and else as null. A program may load a
// vendor's library itself.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFORCE_INTERNAL_IF_LINKED(alias, function) \
  static decltype(::function) alias __attribute__((weakref(#function), unused))
// NOLINTEND(bugprone-macro-parentheses)

// A function that a kernel may call too.
#ifdef __CUDACC__
#define ENFORCE_INTERNAL_HOST_DEVICE __host__ __device__
#else
#define ENFORCE_INTERNAL_HOST_DEVICE
#endif

// Comes before a statement that never returns. nvcc sees that `false` then ends a function only if
// it is a loop's condition; the others warn of `n = 1` only in an `if`.
#ifdef __NVCC__
#define ENFORCE_INTERNAL_IF_NOT(condition) while ((condition) ? false : true)
#else
#define ENFORCE_INTERNAL_IF_NOT(condition) \
  if (condition) {                         \
  } else
#endif

// A name that no other variable has. Clang 22 calls `__COUNTER__` an extension.
#define ENFORCE_INTERNAL_PASTE_EXPANDED(a, b) ENFORCE_INTERNAL_PASTE(a, b)
#define ENFORCE_INTERNAL_PASTE(a, b) a##b
#if defined(__clang__) && __clang_major__ >= 22
#define ENFORCE_INTERNAL_UNIQUE_NAME                                                        \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wc2y-extensions\"") \
      ENFORCE_INTERNAL_PASTE_EXPANDED(enforce_scope_, __COUNTER__) _Pragma("clang diagnostic pop")
#else
#define ENFORCE_INTERNAL_UNIQUE_NAME ENFORCE_INTERNAL_PASTE_EXPANDED(enforce_scope_, __COUNTER__)
#endif

#if defined(__cpp_consteval) || (defined(__clang__) && __cplusplus >= 202002L)
#define ENFORCE_INTERNAL_HAS_CONSTEVAL 1
#else
#define ENFORCE_INTERNAL_HAS_CONSTEVAL 0
#endif

#endif  // ENFORCE_INTERNAL_PLATFORM_ATTRIBUTES_H_
