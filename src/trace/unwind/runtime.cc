// The C++ runtime's own unwinder.

#include <unwind.h>

#include "src/platform/fork.h"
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

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
