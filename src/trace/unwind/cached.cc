// Reads each frame's rule from its unwind table once, and then from a cache.

#include <optional>
#include <string_view>

#include "enforce/internal/platform/numbers.h"
#include "src/platform/compiler.h"
#include "src/platform/fork.h"
#include "src/trace/unwind/find_fde.h"
#include "src/trace/unwind/unwind.h"

#if defined(__aarch64__)
#include "src/trace/unwind/aarch64.h"
#else
#include "src/trace/unwind/x86_64.h"
#endif

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

namespace {

// A process starts with 2 KiB of rules, since faulting in more would be most of its first throw.
// Once that is too little, it moves to 128 KiB.
ENFORCE_INTERNAL_WARM RuleCache<5> first_cache;
RuleCache<11> large_cache;

// Part of a rule's key, so that the rules of a module that was unloaded are not found for the one
// that takes its place. The constants are SplitMix64's.
std::uint64_t SaltOf(const Mapping& mapping) {
  if (mapping.module->permanent) return 0;
  auto salt = reinterpret_cast<std::uint64_t>(mapping.module);
  for (const std::uint64_t word : {mapping.bias, mapping.unloads}) {
    salt = (salt ^ salt >> 30) * 0xBF58476D1CE4E5B9 + word;
    salt = (salt ^ salt >> 27) * 0x94D049BB133111EB;
  }
  return salt ^ salt >> 31;
}

bool ReturnsFromSignal(std::uintptr_t code, const Mapping& mapping) {
  const std::size_t size = arch::kSignalReturn.size();
  return mapping.Contains(code + size - 1) &&
         std::string_view(reinterpret_cast<const char*>(code), size) == arch::kSignalReturn;
}

ENFORCE_INTERNAL_NOINLINE PackedRule ComputeRule(std::uintptr_t pc, const Mapping& mapping) {
  const LoaderPass pass;
  FdeBases bases = {};
  const auto fde = reinterpret_cast<std::uintptr_t>(FindFde(reinterpret_cast<void*>(pc), &bases));
  // A walk ends at code with no table, such as the start of a fiber, or of a thread in musl. The
  // runtime knows the return from a signal handler by its instructions.
  if (fde == 0) return ReturnsFromSignal(pc + 1, mapping) ? kUnsupportedRule : kOutermostRule;
  if (!mapping.Contains(fde)) return kUnsupportedRule;
  const std::optional<FrameRule> rule =
      ReadFrameRule(std::string_view(reinterpret_cast<const char*>(mapping.begin), mapping.size),
                    fde - mapping.begin, pc - reinterpret_cast<std::uintptr_t>(bases.function),
                    arch::kRegisterNumbers);
  return rule ? arch::Pack(*rule) : kUnsupportedRule;
}

template <class Cache>
bool Walk(Registers registers, Cache& cache, Stack& stack) {
  Mapping mapping = {};
  std::uint64_t salt = 0;
  std::size_t size = 0;
  while (size < Stack::kCapacity && registers.pc != 0) {
    stack.stack_pointers[size] = registers.sp;
    stack.addresses[size++] = registers.pc;
    // A call that never returns may be its function's last instruction.
    const std::uintptr_t call = registers.pc - 1;
    if (!mapping.Contains(call)) {
      if (!stack.NoteMapping(call, mapping)) return false;
      salt = SaltOf(mapping);
    }
    const PackedRule rule =
        cache.Get(registers.pc ^ salt, [&] { return ComputeRule(call, mapping); });
    if (rule == kUnsupportedRule) return false;
    if (rule == kOutermostRule) break;
    arch::Step(rule, registers);
  }
  stack.size = size;
  return true;
}

}  // namespace

ENFORCE_INTERNAL_NOINLINE bool UnwindWithCache(Stack& stack) noexcept {
  const Registers registers = arch::StartingRegisters();
  // No tail call: the registers may be of this function's own frame.
  return Opaque(first_cache.has_evicted() ? Walk(registers, large_cache, stack)
                                          : Walk(registers, first_cache, stack));
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
