// Walks the calling thread's stack, with no need for frame pointers.

#ifndef ENFORCE_SRC_TRACE_UNWIND_UNWIND_H_
#define ENFORCE_SRC_TRACE_UNWIND_UNWIND_H_

#include <cstddef>
#include <cstdint>

#include "enforce/stack_trace.h"
#include "src/platform/crash.h"
#include "src/platform/small_buffer.h"
#include "src/trace/modules/module.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Marks an address that is not a return address: a signal interrupted that very instruction.
inline constexpr std::uintptr_t kInterrupted = std::uintptr_t{1} << 63;

// One past a byte of the instruction that was running, as a return address is.
constexpr std::uintptr_t ResumeAddress(std::uintptr_t address) {
  return address >= kInterrupted ? address - kInterrupted + 1 : address;
}

struct Stack {
  // Leaves room for the library's own frames, which the caller drops.
  static constexpr std::size_t kCapacity = StackTrace::kMaxDepth + 16;

  // Finds the module of an address, and adds it to `mappings`.
  bool NoteMapping(std::uintptr_t address, Mapping& mapping) {
    for (const Mapping& known : mappings) {
      if (known.Contains(address)) return mapping = known, true;
    }
    return FindMapping(address, mapping) && (mappings.Append(mapping), true);
  }

  void NoteMappings() {
    Mapping ignored = {};
    for (std::size_t i = 0; i < size; ++i) NoteMapping(ResumeAddress(addresses[i]) - 1, ignored);
  }

  std::size_t size = 0;
  std::uintptr_t addresses[kCapacity];
  bool has_stack_pointers = true;            // Not every back end knows them.
  std::uintptr_t stack_pointers[kCapacity];  // In the frame that each address is in.
  SmallBuffer<Mapping, 8> mappings;          // Each module that the addresses are in, once.
};

// Both start at about the caller, and find the same addresses from there on.

// Looks up each frame's rule in a cache. Returns false if it meets a frame that it has no rule for.
bool UnwindWithCache(Stack& stack) noexcept;

// Asks the system. It leaves `mappings` alone, and allocates nothing.
void UnwindAddresses(Stack& stack) noexcept;

// The same in the crash handler, from the instruction that was interrupted. What it has found is in
// `stack` even if it crashes.
void UnwindCrash(const Crash& crash, Stack& stack) noexcept;

// Where the function starts that has this address, by its unwind table. 0 if there is none.
std::uintptr_t StartOfFunction(std::uintptr_t address) noexcept;

// Where GCC has put the unlikely code of the function that starts there. 0 if that is not known.
std::uintptr_t StartOfColdPart(std::uintptr_t function) noexcept;

// The faster one that works. Inlined, to leave one frame fewer to unwind.
ENFORCE_INTERNAL_ALWAYS_INLINE void Unwind(Stack& stack) noexcept {
  if (UnwindWithCache(stack)) return;
  UnwindAddresses(stack);
  stack.NoteMappings();
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_UNWIND_UNWIND_H_
