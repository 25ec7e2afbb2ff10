#ifndef ENFORCE_SRC_PLATFORM_LARGE_STACK_H_
#define ENFORCE_SRC_PLATFORM_LARGE_STACK_H_

#include "enforce/internal/platform/function_ref.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Calls `function` on a stack of 1 MiB, since the caller may be a fiber with a few KiB left. Throws
// what it throws, or `std::bad_alloc` if there is no memory for the stack.
void RunOnLargeStack(FunctionRef<void()> function);

// For that: each architecture's way to call `function(argument)` with another stack pointer.
extern "C" void EnforceCallOnStack(void* argument, void (*function)(void*), void* stack_end);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_LARGE_STACK_H_
