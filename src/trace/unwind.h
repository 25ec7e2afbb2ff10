// Walks the calling thread's stack, with no need for frame pointers.

#ifndef ENFORCE_SRC_TRACE_UNWIND_H_
#define ENFORCE_SRC_TRACE_UNWIND_H_

#include <cstddef>
#include <cstdint>

#include "enforce/stack_trace.h"
#include "src/platform/small_buffer.h"
#include "src/trace/module.h"

namespace enforce::internal {

// Marks an address that is not a return address: a signal interrupted that very instruction.
inline constexpr std::uintptr_t kInterrupted = std::uintptr_t{1} << 63;

struct Stack {
  // Leaves room for the library's own frames, which the caller drops.
  static constexpr std::size_t kCapacity = StackTrace::kMaxDepth + 16;

  std::size_t size = 0;
  std::uintptr_t addresses[kCapacity];
  std::uintptr_t stack_pointers[kCapacity];  // In the frame that each address is in.
  SmallBuffer<Mapping, 8> mappings;          // Each module that the addresses are in, once.
};

// Both start at about the caller, and find the same addresses from there on.

// Looks up each frame's rule in a cache. Returns false if it meets a frame that it has no rule for.
bool UnwindWithCache(Stack& stack) noexcept;

// Asks the C++ runtime's `_Unwind_Backtrace`.
void UnwindWithRuntime(Stack& stack) noexcept;

// The faster one that works. Inlined, to leave one frame fewer to unwind.
__attribute__((always_inline)) inline void Unwind(Stack& stack) noexcept {
  if (!UnwindWithCache(stack)) UnwindWithRuntime(stack);
}

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_TRACE_UNWIND_H_
