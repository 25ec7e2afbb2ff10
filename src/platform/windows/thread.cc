#include "src/platform/cancellation.h"
#include "src/platform/errno_guard.h"
#include "src/platform/thread_word.h"
#include "src/platform/wait.h"
#include "src/platform/windows/api.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Windows cancels no thread.
int CancellationGuard::Disable() noexcept { return 0; }
void CancellationGuard::Restore(int /*state*/) noexcept {}

void Nap() noexcept { Sleep(1); }

ThreadWord::Key ThreadWord::NewKey() noexcept {
  const DWORD index = TlsAlloc();
  return index != TLS_OUT_OF_INDEXES ? index + Key{1} : kNone;
}

void ThreadWord::DeleteKey(Key key) noexcept { TlsFree(static_cast<DWORD>(key - 1)); }

std::uintptr_t ThreadWord::Read(Key key) noexcept {
  const ErrnoGuard guard;  // It clears the last error.
  return reinterpret_cast<std::uintptr_t>(TlsGetValue(static_cast<DWORD>(key - 1)));
}

bool ThreadWord::Write(Key key, std::uintptr_t word) noexcept {
  return TlsSetValue(static_cast<DWORD>(key - 1), reinterpret_cast<void*>(word)) != 0;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
