// For an architecture that has no file of its own.

#ifdef __APPLE__
#define _XOPEN_SOURCE 700
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#endif

#include <ucontext.h>

#include <cstdint>

#include "src/platform/large_stack.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Call {
  void (*function)(void*);
  void* argument;
};

// `makecontext` passes only numbers of an `int`'s size.
void Start(unsigned high, unsigned low) {
  const auto* const call = reinterpret_cast<const Call*>(std::uint64_t{high} << 32 | low);
  call->function(call->argument);
}

}  // namespace

const bool kUnwindsAcrossStacks = false;

void EnforceCallOnStack(void* argument, void (*function)(void*), void* stack_end) {
  const Call call = {function, argument};
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack.ss_sp = static_cast<char*>(stack_end) - kLargeStackSize;
  callee.uc_stack.ss_size = kLargeStackSize;
  callee.uc_link = &caller;
  const auto address = reinterpret_cast<std::uint64_t>(&call);
  makecontext(&callee, reinterpret_cast<void (*)()>(Start), 2, static_cast<unsigned>(address >> 32),
              static_cast<unsigned>(address));
  swapcontext(&caller, &callee);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
