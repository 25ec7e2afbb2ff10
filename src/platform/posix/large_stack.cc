#include "src/platform/large_stack.h"

#include <sys/mman.h>

#include <atomic>
#include <cstddef>

#include "src/platform/sanitizers.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr std::size_t kGuardSize = std::size_t{64} << 10;
constexpr std::size_t kSize = kGuardSize + kLargeStackSize;

std::atomic<char*> spare{nullptr};

char* TakeStack() {
  if (char* stack = LoadShared(spare); stack != nullptr && Publish(spare, stack, nullptr))
    return stack;
  void* const memory = mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  mprotect(memory, kGuardSize, PROT_NONE);
  return static_cast<char*>(memory);
}

}  // namespace

bool SwitchToLargeStack(FunctionRef<void()> function) noexcept {
  struct Call {
    FunctionRef<void()> function;
    StackSwitch announced;
  } call = {function, {}};
  char* const stack = TakeStack();
  if (stack == nullptr) return false;
  call.announced.Leave(stack, kSize);
  EnforceCallOnStack(
      &call,
      [](void* erased) {
        Call& inside = *static_cast<Call*>(erased);
        inside.announced.Arrive();
        inside.function();
        inside.announced.GoBack();
      },
      stack + kSize);
  call.announced.Arrive();
  if (char* none = nullptr; !Publish(spare, none, stack)) munmap(stack, kSize);
  return true;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
