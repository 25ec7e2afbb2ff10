// Questions to the operating system.

#ifndef ENFORCE_SRC_PLATFORM_PROCESS_H_
#define ENFORCE_SRC_PLATFORM_PROCESS_H_

#include <cstdint>
#include <cstdio>
#include <string_view>

#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/keep_loaded.h"  // IWYU pragma: export

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The end of the calling thread's own stack, or 0 if it is running on another, such as a fiber's.
std::uintptr_t EndOfThreadStack();

// Whether it shows the colours that are written to it.
bool IsTerminal(std::FILE* file);

// It is safe in a signal handler. It waits for as long as the reader does.
void WriteToDescriptor(int descriptor, std::string_view text);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_PROCESS_H_
