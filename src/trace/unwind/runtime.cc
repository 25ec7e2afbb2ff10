// The C++ runtime's own unwinder.

#include <unwind.h>

#include "src/trace/unwind/unwind.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

void UnwindAddresses(Stack& stack) noexcept {
  stack.size = 0;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* result) {
        Stack& found = *static_cast<Stack*>(result);
        int interrupted = 0;
        const std::uintptr_t pc = _Unwind_GetIPInfo(context, &interrupted);
        if (pc == 0 && interrupted == 0) return _URC_END_OF_STACK;
        found.stack_pointers[found.size] = _Unwind_GetCFA(context);
        found.addresses[found.size++] = interrupted != 0 ? pc | kInterrupted : pc;
        return found.size < Stack::kCapacity ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &stack);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
