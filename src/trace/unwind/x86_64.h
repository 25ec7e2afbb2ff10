// All that the cached unwinder knows about x86-64. Another architecture needs the same names.

#ifndef ENFORCE_SRC_TRACE_UNWIND_X86_64_H_
#define ENFORCE_SRC_TRACE_UNWIND_X86_64_H_

#include <cstdint>
#include <string_view>

#include "src/trace/unwind/cfi.h"
#include "src/trace/unwind/rule_cache.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::arch {

inline constexpr RegisterNumbers kRegisterNumbers = {/*rsp=*/7, /*rbp=*/6};

// `mov $15, %rax; syscall`
inline constexpr std::string_view kSignalReturn("\x48\xC7\xC0\x0F\0\0\0\x0F\x05", 9);

// The registers as they will be when the function that this is inlined into returns.
ENFORCE_INTERNAL_ALWAYS_INLINE Registers StartingRegisters() {
  return {reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)),
          reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa()),
          *static_cast<const std::uintptr_t*>(__builtin_frame_address(0))};
}

// A packed rule counts in words. From the lowest bit: how far below the CFA rbp is saved, or 0;
// whether the CFA is relative to rbp; and how far above its register the CFA is, at least 1.
inline constexpr PackedRule kSlotMask = 0xF;
inline constexpr PackedRule kFromFramePointer = 0x10;
inline constexpr int kCfaShift = 5;
inline constexpr std::int64_t kWord = 8;

inline PackedRule Pack(const FrameRule& rule) {
  using Place = SavedRegister::Place;
  if (rule.return_address.place == Place::kUndefined) return kOutermostRule;
  const auto words = [](std::int64_t bytes, std::int64_t max) {
    return static_cast<PackedRule>(
        bytes > 0 && bytes % kWord == 0 && bytes / kWord <= max ? bytes / kWord : 0);
  };
  const PackedRule cfa = words(rule.cfa_offset, kMaxPackedRule >> kCfaShift);
  const PackedRule slot = rule.frame_pointer.place == Place::kOnStack
                              ? words(-rule.frame_pointer.offset, kSlotMask)
                              : 0;
  const bool from_fp = rule.cfa_register == kRegisterNumbers.frame_pointer;
  if (cfa == 0 || (slot == 0 && rule.frame_pointer.place != Place::kUnchanged) ||
      (!from_fp && rule.cfa_register != kRegisterNumbers.stack_pointer) ||
      rule.return_address.place != Place::kOnStack || rule.return_address.offset != -kWord) {
    return kUnsupportedRule;
  }
  return cfa << kCfaShift | (from_fp ? kFromFramePointer : 0) | slot;
}

// Moves to the caller's frame.
inline void Step(PackedRule rule, Registers& registers) {
  const std::uintptr_t base = (rule & kFromFramePointer) != 0 ? registers.fp : registers.sp;
  const auto* const cfa = reinterpret_cast<const std::uintptr_t*>(base) + (rule >> kCfaShift);
  if (const PackedRule slot = rule & kSlotMask; slot != 0) registers.fp = *(cfa - slot);
  registers.pc = *(cfa - 1);
  registers.sp = reinterpret_cast<std::uintptr_t>(cfa);
}

}  // namespace internal::arch
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_UNWIND_X86_64_H_
