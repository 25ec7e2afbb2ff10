#include "src/platform/large_stack.h"

#include "src/platform/windows/api.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

bool SwitchToLargeStack(FunctionRef<void()> function) noexcept {
  const bool was_fiber = IsThreadAFiber() != 0;
  struct Call {
    FunctionRef<void()> function;
    void* caller;
  } call = {function, was_fiber ? GetCurrentFiber()
                                : ConvertThreadToFiberEx(nullptr, FIBER_FLAG_FLOAT_SWITCH)};
  if (call.caller == nullptr) return false;
  const LPFIBER_START_ROUTINE start = [](void* erased) {
    const Call& inside = *static_cast<Call*>(erased);
    inside.function();
    SwitchToFiber(inside.caller);
  };
  void* const fiber = CreateFiberEx(0, kLargeStackSize, FIBER_FLAG_FLOAT_SWITCH, start, &call);
  if (fiber != nullptr) {
    SwitchToFiber(fiber);
    DeleteFiber(fiber);
  }
  if (!was_fiber) ConvertFiberToThread();
  return fiber != nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
