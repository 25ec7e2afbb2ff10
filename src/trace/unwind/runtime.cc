// The C++ runtime's own unwinder.

#include <unwind.h>

#include <cstddef>
#include <cstring>

#include "src/platform/fork.h"
#include "src/trace/unwind/find_fde.h"
#include "src/trace/unwind/unwind.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Walk {
  Stack& stack;
  const Crash* awaited;  // Until its frame comes, the frames are the handler's.
};

_Unwind_Reason_Code AddFrame(_Unwind_Context* context, void* erased) {
  auto& [stack, awaited] = *static_cast<Walk*>(erased);
  int interrupted = 0;
  const std::uintptr_t pc = _Unwind_GetIPInfo(context, &interrupted);
  if (pc == 0 && interrupted == 0) return _URC_END_OF_STACK;
  if (awaited != nullptr) {
    if (interrupted == 0 && pc != awaited->pc) return _URC_NO_REASON;
    awaited = nullptr;
    interrupted = 1;
    stack.size = 0;
  }
  stack.stack_pointers[stack.size] = _Unwind_GetCFA(context);
  stack.addresses[stack.size++] = interrupted != 0 ? pc | kInterrupted : pc;
  return stack.size < Stack::kCapacity ? _URC_NO_REASON : _URC_END_OF_STACK;
}

}  // namespace

void UnwindAddresses(Stack& stack) noexcept {
  const LoaderPass pass;
  Walk walk = {stack, nullptr};
  stack.size = 0;
  _Unwind_Backtrace(AddFrame, &walk);
}

void UnwindCrash(const Crash& crash, Stack& stack) noexcept {
  // LLVM's unwinder does not visit code that has no table, such as musl's own.
  stack.addresses[0] = crash.pc | kInterrupted;
  stack.size = crash.pc != 0 ? 1 : 0;
  Walk walk = {stack, &crash};
  _Unwind_Backtrace(AddFrame, &walk);
}

// libgcc takes a return address, and looks at the byte before it.
std::uintptr_t StartOfFunction(std::uintptr_t address) noexcept {
  const LoaderPass pass;
  return reinterpret_cast<std::uintptr_t>(
      _Unwind_FindEnclosingFunction(reinterpret_cast<void*>(address + 1)));
}

// Its entry follows the function's. Unlike a function's, it starts with a frame that is set up.
std::uintptr_t StartOfColdPart([[maybe_unused]] std::uintptr_t function) noexcept {
#ifdef __ELF__
  struct Entry {
    std::uint32_t size, common;
    std::int32_t start, code_size;
    std::uint8_t augmentation_size, augmentation[4], first_rule;
  } next = {};
  const LoaderPass pass;
  FdeBases bases = {};
  const auto* entry = static_cast<const char*>(FindFde(reinterpret_cast<void*>(function), &bases));
  if (entry == nullptr) return 0;
  std::memcpy(&next.size, entry, sizeof(next.size));
  entry += sizeof(next.size) + next.size;
  std::memcpy(&next.size, entry, sizeof(next.size));
  if (next.size + sizeof(next.size) < sizeof(next)) return 0;
  std::memcpy(&next, entry, sizeof(next));
  const bool only_advances = next.first_rule <= 4 || next.first_rule >> 6 == 1;
  if (next.common == 0 || next.augmentation_size != 4 || only_advances) return 0;
  return reinterpret_cast<std::uintptr_t>(entry + offsetof(Entry, start)) +
         static_cast<std::uintptr_t>(next.start);
#else
  return 0;
#endif
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
