// What each extension is for, and what stands in for it where a compiler lacks it.

#ifndef ENFORCE_INTERNAL_PLATFORM_STANDARD_H_
#define ENFORCE_INTERNAL_PLATFORM_STANDARD_H_

// ---- Linkage.

// Part of the shared library's interface. The static library hides all its functions, so that each
// module that links it keeps its copy to itself. Only functions are exported: Windows would make
// each user of data say where it comes from.
#ifndef ENFORCE_INTERNAL_EXPORT
#define ENFORCE_INTERNAL_EXPORT
#endif

// The same for a class that is thrown.
#ifndef ENFORCE_INTERNAL_EXPORT_THROWN
#define ENFORCE_INTERNAL_EXPORT_THROWN ENFORCE_INTERNAL_EXPORT
#endif

// Each module has its own copy, which it reaches without the loader.
#ifndef ENFORCE_INTERNAL_HIDDEN
#define ENFORCE_INTERNAL_HIDDEN
#endif

// The same for a variable template.
#ifndef ENFORCE_INTERNAL_HIDDEN_CONSTANT
#define ENFORCE_INTERNAL_HIDDEN_CONSTANT ENFORCE_INTERNAL_HIDDEN
#endif

// Declares `alias` as `function` if the program is known to link that, and else as null. A program
// may load a vendor's library itself.
#ifndef ENFORCE_INTERNAL_IF_LINKED
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFORCE_INTERNAL_IF_LINKED(alias, function) \
  inline constexpr decltype(::function)* alias = nullptr
// NOLINTEND(bugprone-macro-parentheses)
#endif

// ---- Inlining.

#ifndef ENFORCE_INTERNAL_ALWAYS_INLINE

// Leaves no stack frame, at any optimisation level.
#define ENFORCE_INTERNAL_ALWAYS_INLINE inline

// A few instructions, which an optimiser must inline even on a cold path. In a debug build, all
// checks share one copy.
#define ENFORCE_INTERNAL_INLINE inline

// A function in a header that runs only on failure. In any build, all checks share one copy.
#define ENFORCE_INTERNAL_SHARED

// A function of the library that a failed check calls, and whose return address starts the trace.
#define ENFORCE_INTERNAL_COLD

#define ENFORCE_INTERNAL_NOINLINE
#define ENFORCE_INTERNAL_NORETURN [[noreturn]]

#endif

// Adds nothing to the program's debug info.
#ifndef ENFORCE_INTERNAL_NO_DEBUG
#define ENFORCE_INTERNAL_NO_DEBUG
#endif

// The result refers to this parameter.
#ifndef ENFORCE_INTERNAL_BORROWED
#define ENFORCE_INTERNAL_BORROWED
#endif

// ---- Built-in functions. They spare each file the standard's large headers.

#if !defined(ENFORCE_INTERNAL_RETURN_ADDRESS) && defined(__cplusplus)

#include <cstring>
#include <memory>
#if __cplusplus >= 202002L && __has_include(<source_location>)
#include <source_location>
#endif

// In headers only a context needs it, and internal/core/context.h declares this.
#define ENFORCE_INTERNAL_RETURN_ADDRESS ::enforce::internal::FindReturnAddress()

#define ENFORCE_INTERNAL_ADDRESS_OF ::std::addressof
#define ENFORCE_INTERNAL_MEMCPY ::std::memcpy
#define ENFORCE_INTERNAL_LIKELY(condition) (condition)
#define ENFORCE_INTERNAL_UNREACHABLE static_cast<void>(0)
#define ENFORCE_INTERNAL_FUNCTION __func__

// As default arguments, these are the caller's.
#ifdef __cpp_lib_source_location
#define ENFORCE_INTERNAL_CALLER_FILE ::std::source_location::current().file_name()
#define ENFORCE_INTERNAL_CALLER_LINE static_cast<int>(::std::source_location::current().line())
#else
#define ENFORCE_INTERNAL_CALLER_FILE ""
#define ENFORCE_INTERNAL_CALLER_LINE 0
#endif
#define ENFORCE_INTERNAL_CALLER_FUNCTION ""

#endif

// ---- The preprocessor.

// A name that no other variable has.
#ifndef ENFORCE_INTERNAL_UNIQUE_NAME
#define ENFORCE_INTERNAL_UNIQUE_NAME ENFORCE_INTERNAL_PASTE_EXPANDED(enforce_scope_, __LINE__)
#endif

// On a function whose result is a pointer.
#ifndef ENFORCE_INTERNAL_NEVER_NULL
#define ENFORCE_INTERNAL_NEVER_NULL
#endif

// A statement that keeps the call before it from being merged with one that has another
// constant. A trace would show one line for both.
#ifndef ENFORCE_INTERNAL_KEEP_APART
#define ENFORCE_INTERNAL_KEEP_APART(constant)
#endif

// The first, if `Aggregate{Member()}` can be trusted to make one object, as the standard says.
#ifndef ENFORCE_INTERNAL_IF_MEMBERS_ARE_ELIDED
#define ENFORCE_INTERNAL_IF_MEMBERS_ARE_ELIDED(then, otherwise) otherwise
#endif

// Whether `, ##__VA_ARGS__` passes arguments on as they were written.
#ifndef ENFORCE_INTERNAL_HAS_COMMA_PASTE
#define ENFORCE_INTERNAL_HAS_COMMA_PASTE 0
#endif

// Whether `#pragma GCC system_header` keeps warnings out of a file's macros.
#ifndef ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#define ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS 0
#endif

// Between them, numbers of different types are compared with no warning.
#ifndef ENFORCE_INTERNAL_BEGIN_MIXED_NUMBERS
#define ENFORCE_INTERNAL_BEGIN_MIXED_NUMBERS
#define ENFORCE_INTERNAL_END_MIXED_NUMBERS
#endif

#endif  // ENFORCE_INTERNAL_PLATFORM_STANDARD_H_
