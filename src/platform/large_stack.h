#ifndef ENFORCE_SRC_PLATFORM_LARGE_STACK_H_
#define ENFORCE_SRC_PLATFORM_LARGE_STACK_H_

#include <cstddef>

#include "enforce/internal/platform/function_ref.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

inline constexpr std::size_t kLargeStackSize = std::size_t{1} << 20;

// Calls `function` on a stack of that size, since the caller may be a fiber with a few KiB left.
// Throws what it throws, or `std::bad_alloc` if there is no memory for the stack.
void RunOnLargeStack(FunctionRef<void()> function);

// For that: each system's way to call a function that throws nothing. False if there is no memory.
bool SwitchToLargeStack(FunctionRef<void()> function) noexcept;

// ---- The rest is for POSIX.

// With a guard below it. Null if there is no memory.
char* MapStack(std::size_t size);
void UnmapStack(char* stack, std::size_t size);

// `stack` has `kLargeStackSize` bytes, and `function` throws nothing.
void CallOnLargeStack(char* stack, FunctionRef<void()> function);

// Each architecture's way to call `function(argument)` with another stack pointer, and whether an
// unwinder gets from there to the caller.
extern "C" void EnforceCallOnStack(void* argument, void (*function)(void*), void* stack_end);
extern const bool kUnwindsAcrossStacks;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_LARGE_STACK_H_
