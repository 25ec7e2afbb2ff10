#include "src/platform/fork.h"
#include "src/platform/sanitizers.h"
#include "src/platform/wait.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

bool ProcessLock::lock() {
  constexpr int kSpins = 100;
  for (int tries = 0;; ++tries) {
    const int ours = ThisProcess();
    int holder = process_.load(std::memory_order_relaxed);
    if (holder != ours && Publish(process_, holder, ours)) return holder != 0;
    if (tries >= kSpins) Nap();
  }
}

void ProcessLock::unlock() {
  NoteRelease(&process_);
  process_.store(0, std::memory_order_release);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
