#include "src/core/observer.h"

#include <atomic>

#include "src/core/classes.h"
#include "src/platform/cancellation.h"
#include "src/platform/errno_guard.h"
#include "src/platform/thread_word.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

std::atomic<ErrorObserver> error_observer{nullptr};
ThreadWord is_unobserved;

}  // namespace

// For a debugger's breakpoint.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" ENFORCE_INTERNAL_EXPORT ENFORCE_INTERNAL_NOINLINE void enforce_on_error(
    const char* what) noexcept {
  [[maybe_unused]] const char* volatile const kept = what;
}

Unobserved::Unobserved() noexcept : is_first_(is_unobserved.Get() == 0 && is_unobserved.Set(1)) {}

Unobserved::~Unobserved() {
  if (is_first_) is_unobserved.Set(0);
}

void Observe(ErrorState error) noexcept {
  enforce_on_error(error.data != nullptr ? (*error.data)[kWhat].data() : "");
  const ErrorObserver observer = error_observer.load(std::memory_order_acquire);
  if (observer == nullptr) return;
  const CancellationGuard cancellation_guard;
  const ErrnoGuard errno_guard;
  const Unobserved inside;
  if (!inside.is_first()) return;
  if (error.data != nullptr) error.data->references.Add();
  const Origin& origin = FindOrigin(error.data != nullptr ? (*error.data)[kOrigin] : "");
  try {
    VisitAsThrown(error.data, ClassOf(origin, error.code),
                  [&](const Error& typed) { observer(typed); });
  } catch (...) {
  }
}

}  // namespace internal

ErrorObserver SetErrorObserver(ErrorObserver observer) noexcept {
  return internal::error_observer.exchange(observer);
}

ENFORCE_INTERNAL_END_NAMESPACE
