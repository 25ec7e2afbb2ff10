#include "src/platform/large_stack.h"

#include <sys/mman.h>

#include <atomic>
#include <cstddef>

#include "src/platform/sanitizers.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr std::size_t kGuardSize = std::size_t{64} << 10;

std::atomic<char*> spare{nullptr};

}  // namespace

char* MapStack(std::size_t size) {
  void* const memory = mmap(nullptr, kGuardSize + size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  mprotect(memory, kGuardSize, PROT_NONE);
  return static_cast<char*>(memory) + kGuardSize;
}

void UnmapStack(char* stack, std::size_t size) { munmap(stack - kGuardSize, kGuardSize + size); }

void CallOnLargeStack(char* stack, FunctionRef<void()> function) {
  struct Call {
    FunctionRef<void()> function;
    StackSwitch announced;
  } call = {function, {}};
  call.announced.Leave(stack, kLargeStackSize);
  EnforceCallOnStack(
      &call,
      [](void* erased) {
        Call& inside = *static_cast<Call*>(erased);
        inside.announced.Arrive();
        inside.function();
        inside.announced.GoBack();
      },
      stack + kLargeStackSize);
  call.announced.Arrive();
}

bool SwitchToLargeStack(FunctionRef<void()> function) noexcept {
  char* stack = LoadShared(spare);
  if (stack == nullptr || !Publish(spare, stack, nullptr)) stack = MapStack(kLargeStackSize);
  if (stack == nullptr) return false;
  CallOnLargeStack(stack, function);
  if (char* none = nullptr; !Publish(spare, none, stack)) UnmapStack(stack, kLargeStackSize);
  return true;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
