#include <pthread.h>

#include <ctime>

#include "src/platform/cancellation.h"
#include "src/platform/errno_guard.h"
#include "src/platform/thread_word.h"
#include "src/platform/wait.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

int CancellationGuard::Disable() noexcept {
  int previous = PTHREAD_CANCEL_ENABLE;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &previous);
  return previous;
}

void CancellationGuard::Restore(int state) noexcept { pthread_setcancelstate(state, nullptr); }

void Nap() noexcept {
  const CancellationGuard guard;
  const ErrnoGuard errno_guard;
  constexpr timespec kNap = {0, 50'000};
  nanosleep(&kNap, nullptr);
}

ThreadWord::Key ThreadWord::NewKey() noexcept {
  pthread_key_t key = 0;
  return pthread_key_create(&key, nullptr) == 0 ? key + Key{1} : kNone;
}

void ThreadWord::DeleteKey(Key key) noexcept {
  pthread_key_delete(static_cast<pthread_key_t>(key - 1));
}

std::uintptr_t ThreadWord::Read(Key key) noexcept {
  return reinterpret_cast<std::uintptr_t>(pthread_getspecific(static_cast<pthread_key_t>(key - 1)));
}

bool ThreadWord::Write(Key key, std::uintptr_t word) noexcept {
  return pthread_setspecific(static_cast<pthread_key_t>(key - 1), reinterpret_cast<void*>(word)) ==
         0;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
