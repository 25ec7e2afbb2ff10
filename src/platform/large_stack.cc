#include "src/platform/large_stack.h"

#include <exception>
#include <new>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

void RunOnLargeStack(FunctionRef<void()> function) {
  std::exception_ptr thrown;
  const bool was_called = SwitchToLargeStack([&] {
    try {
      function();
    } catch (...) {
      thrown = std::current_exception();
    }
  });
  if (!was_called) throw std::bad_alloc();
  if (thrown) std::rethrow_exception(thrown);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
