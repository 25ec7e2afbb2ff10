// What the library's own sources ask of a compiler, beyond what the headers do.

#ifndef ENFORCE_SRC_PLATFORM_COMPILER_H_
#define ENFORCE_SRC_PLATFORM_COMPILER_H_

#include <cstdint>

#include "enforce/internal/platform/attributes.h"

// `ENFORCE_INTERNAL_STACK_POINTER` is an address below all the variables of the function's callers.
//
// `ENFORCE_INTERNAL_EARLY` marks a global that is constructed before the program's own, and
// destroyed after them. A file that has one defines `ENFORCE_INTERNAL_HAS_EARLY_GLOBALS` first.
#ifdef _MSC_VER
#include <intrin.h>
#define ENFORCE_INTERNAL_STACK_POINTER reinterpret_cast<std::uintptr_t>(_AddressOfReturnAddress())
#define ENFORCE_INTERNAL_EARLY
#ifdef ENFORCE_INTERNAL_HAS_EARLY_GLOBALS
#pragma warning(disable : 4073)
#pragma init_seg(lib)
#endif
#else
#define ENFORCE_INTERNAL_STACK_POINTER reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa())
#define ENFORCE_INTERNAL_EARLY __attribute__((init_priority(101)))
#endif

// A small global that the first throw uses. It goes beside data that the loader has written, and
// not among untouched pages of zeros, each of which would cost a page fault.
#ifdef __ELF__
#define ENFORCE_INTERNAL_WARM __attribute__((section(".data")))
#else
#define ENFORCE_INTERNAL_WARM
#endif

#endif  // ENFORCE_SRC_PLATFORM_COMPILER_H_
