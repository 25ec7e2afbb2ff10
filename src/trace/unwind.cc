#include "src/trace/unwind.h"

#include <unwind.h>

#include <optional>
#include <string_view>

#include "src/platform/fork_gate.h"

#if defined(__x86_64__)
#include "src/trace/x86_64.h"
#define ENFORCE_HAS_CACHED_UNWINDER
#endif

namespace enforce::internal {

// Every C++ runtime exports this, but not all declare it.
struct FdeBases {
  void* text;
  void* data;
  void* function;
};
extern "C" const void* FindFde(void* pc, FdeBases* bases) __asm__("_Unwind_Find_FDE");

namespace {

bool NoteMapping(std::uintptr_t address, Stack& stack, Mapping& mapping) {
  for (const Mapping& known : stack.mappings) {
    if (known.Contains(address)) {
      mapping = known;
      return true;
    }
  }
  if (!FindMapping(address, mapping)) return false;
  stack.mappings.Append(mapping);
  return true;
}

#ifdef ENFORCE_HAS_CACHED_UNWINDER

// A process starts with 8 KiB of rules, since faulting in more would be most of its first throw.
// Once that is too little, it moves to 128 KiB.
RuleCache<7> first_cache;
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

__attribute__((noinline)) PackedRule ComputeRule(std::uintptr_t pc, const Mapping& mapping) {
  const ForkGate::Pass pass(inner_gate);  // Some runtimes search with `dl_iterate_phdr`.
  FdeBases bases = {};
  const auto fde = reinterpret_cast<std::uintptr_t>(FindFde(reinterpret_cast<void*>(pc), &bases));
  // `makecontext` returns to the very start of a function, and the byte before that has no table.
  if (fde == 0 && FindFde(reinterpret_cast<void*>(pc + 1), &bases) != nullptr)
    return kOutermostRule;
  if (!mapping.Contains(fde)) return kUnsupportedRule;
  const std::optional<FrameRule> rule =
      ReadFrameRule(std::string_view(reinterpret_cast<const char*>(mapping.begin), mapping.size),
                    fde - mapping.begin, pc - reinterpret_cast<std::uintptr_t>(bases.function),
                    arch::kRegisterNumbers);
  return rule ? arch::Pack(*rule) : kUnsupportedRule;
}

template <class Cache>
bool Walk(arch::Registers registers, Cache& cache, Stack& stack) {
  cache.Prefault();
  Mapping mapping = {};
  std::uint64_t salt = 0;
  std::size_t size = 0;
  while (size < Stack::kCapacity && registers.pc != 0) {
    stack.stack_pointers[size] = registers.sp;
    stack.addresses[size++] = registers.pc;
    // A call that never returns may be its function's last instruction.
    const std::uintptr_t call = registers.pc - 1;
    if (!mapping.Contains(call)) {
      if (!NoteMapping(call, stack, mapping)) return false;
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

#endif

}  // namespace

__attribute__((noinline)) bool UnwindWithCache([[maybe_unused]] Stack& stack) noexcept {
#ifdef ENFORCE_HAS_CACHED_UNWINDER
  const arch::Registers registers = arch::CallerRegisters();
  return first_cache.has_evicted() ? Walk(registers, large_cache, stack)
                                   : Walk(registers, first_cache, stack);
#else
  return false;
#endif
}

void UnwindWithRuntime(Stack& stack) noexcept {
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* result) {
        Stack& found = *static_cast<Stack*>(result);
        int interrupted = 0;
        const std::uintptr_t pc = _Unwind_GetIPInfo(context, &interrupted);
        if (pc == 0 && interrupted == 0) return _URC_END_OF_STACK;
        Mapping ignored = {};
        NoteMapping(interrupted != 0 ? pc : pc - 1, found, ignored);
        found.stack_pointers[found.size] = _Unwind_GetCFA(context);
        found.addresses[found.size++] = interrupted != 0 ? pc | kInterrupted : pc;
        return found.size < Stack::kCapacity ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &stack);
}

}  // namespace enforce::internal
