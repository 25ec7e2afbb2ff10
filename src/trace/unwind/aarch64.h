// All that the cached unwinder knows about AArch64.

#ifndef ENFORCE_SRC_TRACE_UNWIND_AARCH64_H_
#define ENFORCE_SRC_TRACE_UNWIND_AARCH64_H_

#include <cstdint>
#include <string_view>

#include "src/trace/unwind/cfi.h"
#include "src/trace/unwind/rule_cache.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::arch {

inline constexpr RegisterNumbers kRegisterNumbers = {/*sp=*/31, /*x29=*/29};

// `mov x8, #139; svc #0`
inline constexpr std::string_view kSignalReturn("\x68\x11\x80\xD2\x01\0\0\xD4", 8);

// The registers in the function that this is inlined into. Clang has no way to ask for its
// caller's. Since x30 is said to change, the function has saved it by now.
ENFORCE_INTERNAL_ALWAYS_INLINE Registers StartingRegisters() {
  Registers now;
  asm volatile("mov %0, sp\n mov %1, x29\n adr %2, ."
               : "=&r"(now.sp), "=&r"(now.fp), "=&r"(now.pc)
               :
               : "x30", "memory");
  return now;
}

// A packed rule counts in words. From the lowest bit: where x30 is saved; whether that is below the
// CFA, as Clang has it, or above the CFA's register, as GCC has; whether x29 is saved just
// below x30; whether the CFA is relative to x29; and how far above its register the CFA is, at
// least 1.
inline constexpr PackedRule kSlotMask = 0x7F;
inline constexpr PackedRule kBelowCfa = 0x80;
inline constexpr PackedRule kSavesFramePointer = 0x100;
inline constexpr PackedRule kFromFramePointer = 0x200;
inline constexpr int kCfaShift = 10;
inline constexpr std::int64_t kWord = 8;

inline PackedRule Pack(const FrameRule& rule) {
  using Place = SavedRegister::Place;
  const auto& [cfa_register, cfa_offset, fp, link] = rule;
  if (link.place == Place::kUndefined) return kOutermostRule;
  const std::int64_t cfa = cfa_offset / kWord;
  const std::int64_t below = -link.offset / kWord;
  const std::int64_t slot = below <= kSlotMask ? below : cfa - below;
  const bool from_fp = cfa_register == kRegisterNumbers.frame_pointer;
  const bool saves_fp = fp.place == Place::kOnStack && fp.offset == link.offset - kWord;
  if (link.place != Place::kOnStack || (!saves_fp && fp.place != Place::kUnchanged) ||
      (!from_fp && cfa_register != kRegisterNumbers.stack_pointer) ||
      (cfa_offset | link.offset) % kWord != 0 || cfa < 1 || cfa > kMaxPackedRule >> kCfaShift ||
      slot < 0 || slot > kSlotMask) {
    return kUnsupportedRule;
  }
  return static_cast<PackedRule>(cfa << kCfaShift | slot) | (from_fp ? kFromFramePointer : 0) |
         (saves_fp ? kSavesFramePointer : 0) | (below <= kSlotMask ? kBelowCfa : 0);
}

// Takes off pointer authentication's signature. The hint is `xpaclri`, which does nothing on an
// older processor.
ENFORCE_INTERNAL_ALWAYS_INLINE std::uintptr_t Unsigned(std::uintptr_t return_address) {
  register std::uintptr_t link asm("x30") = return_address;
  asm("hint #7" : "+r"(link));
  return link;
}

// Moves to the caller's frame.
inline void Step(PackedRule rule, Registers& registers) {
  const auto* const base = reinterpret_cast<const std::uintptr_t*>(
      (rule & kFromFramePointer) != 0 ? registers.fp : registers.sp);
  const std::uintptr_t* const cfa = base + (rule >> kCfaShift);
  const std::uintptr_t* const link =
      (rule & kBelowCfa) != 0 ? cfa - (rule & kSlotMask) : base + (rule & kSlotMask);
  if ((rule & kSavesFramePointer) != 0) registers.fp = *(link - 1);
  registers.pc = Unsigned(*link);
  registers.sp = reinterpret_cast<std::uintptr_t>(cfa);
}

}  // namespace internal::arch
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_UNWIND_AARCH64_H_
