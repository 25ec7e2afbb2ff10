// All that the headers ask of a compiler. gnu.h and msvc.h answer for those that have more than the
// standard offers, and standard.h for any other.

#ifndef ENFORCE_INTERNAL_PLATFORM_ATTRIBUTES_H_
#define ENFORCE_INTERNAL_PLATFORM_ATTRIBUTES_H_

// Define `ENFORCE_INTERNAL_STANDARD` to test the fallbacks.
#if defined(_MSC_VER) && !defined(ENFORCE_INTERNAL_STANDARD)
#include "enforce/internal/platform/msvc.h"  // IWYU pragma: export
#elif defined(__GNUC__) && !defined(ENFORCE_INTERNAL_STANDARD)
#include "enforce/internal/platform/gnu.h"  // IWYU pragma: export
#endif
#include "enforce/internal/platform/standard.h"  // IWYU pragma: export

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
#define ENFORCE_INTERNAL_PASTE_EXPANDED(a, b) ENFORCE_INTERNAL_PASTE(a, b)
#define ENFORCE_INTERNAL_PASTE(a, b) a##b

// A function of the library that a failed check calls, and that throws. The file that defines it
// does not say that it never returns: it could then not end in a tail call, and each frame left on
// the stack slows the throw.
#ifdef ENFORCE_INTERNAL_DEFINES_THROWERS
#define ENFORCE_INTERNAL_THROWS ENFORCE_INTERNAL_COLD
#else
#define ENFORCE_INTERNAL_THROWS ENFORCE_INTERNAL_NORETURN ENFORCE_INTERNAL_COLD
#endif

// One that returns the error. It is never null.
#define ENFORCE_INTERNAL_RETURNS ENFORCE_INTERNAL_COLD ENFORCE_INTERNAL_NEVER_NULL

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

#if defined(__cpp_consteval) || (defined(__clang__) && __cplusplus >= 202002L)
#define ENFORCE_INTERNAL_HAS_CONSTEVAL 1
#else
#define ENFORCE_INTERNAL_HAS_CONSTEVAL 0
#endif

#endif  // ENFORCE_INTERNAL_PLATFORM_ATTRIBUTES_H_
