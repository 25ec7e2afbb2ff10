// Reads from `.eh_frame` how to get from one frame to its caller's.

#ifndef ENFORCE_SRC_TRACE_UNWIND_CFI_H_
#define ENFORCE_SRC_TRACE_UNWIND_CFI_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Where a frame keeps a register of its caller's.
struct SavedRegister {
  enum class Place { kUnchanged, kOnStack, kUndefined, kElsewhere };

  Place place = Place::kUnchanged;
  std::int64_t offset = 0;  // From the canonical frame address (CFA), if it is on the stack.
};

// One row of the call frame information, for the only registers that a backtrace needs.
struct FrameRule {
  std::uint64_t cfa_register = 0;
  std::int64_t cfa_offset = 0;
  SavedRegister frame_pointer;
  SavedRegister return_address;
};

// Those registers, in one frame.
struct Registers {
  std::uintptr_t pc;
  std::uintptr_t sp;
  std::uintptr_t fp;
};

// An architecture's DWARF numbers.
struct RegisterNumbers {
  std::uint64_t stack_pointer;
  std::uint64_t frame_pointer;
};

// The rule for the instruction `pc_offset` bytes into the function that the entry at
// `memory[fde_offset]` describes. It reads nothing outside `memory`, and gives nothing for a signal
// frame, an expression, or anything else that it does not understand.
std::optional<FrameRule> ReadFrameRule(std::string_view memory, std::size_t fde_offset,
                                       std::uint64_t pc_offset, RegisterNumbers registers);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_UNWIND_CFI_H_
