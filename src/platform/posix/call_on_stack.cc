// For an architecture that has no file of its own.

#include <ucontext.h>

#include <cstdint>

#include "src/platform/large_stack.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

void EnforceCallOnStack(void* argument, void (*function)(void*), void* stack_end) {
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  constexpr std::size_t kSize = std::size_t{1} << 20;
  callee.uc_stack = {static_cast<char*>(stack_end) - kSize, 0, kSize};
  callee.uc_link = &caller;
  makecontext(&callee, reinterpret_cast<void (*)()>(function), 1,
              argument);  // glibc passes a whole word.
  swapcontext(&caller, &callee);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
