// What POSIX leaves to each system, for the crash handler.

#ifndef ENFORCE_SRC_PLATFORM_POSIX_SIGNALS_H_
#define ENFORCE_SRC_PLATFORM_POSIX_SIGNALS_H_

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <cstdint>

#include "enforce/internal/platform/function_ref.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Where a handler's context keeps them. Each is null if the architecture has none, or is not known.
struct SavedRegisters {
  std::uintptr_t* pc;
  std::uintptr_t* sp;
  std::uintptr_t* link;
};
SavedRegisters RegistersIn(void* context);

// Calls `function` so that an unwinder gets from it to the code that the signal interrupted.
void CallFromSignal(void* context, FunctionRef<void()> function);

// Whether a fault names the address that was accessed.
bool HasAddress(const siginfo_t& info);

// Whether the instruction that caused the signal runs again when the handler returns.
bool ComesAgain(const siginfo_t& info);

// Sends `SIGALRM` after that time, to the calling thread if the system can. It replaces the last
// such request, and zero only cancels that. It is for one thread at a time.
void SetAlarm(std::chrono::microseconds delay);

// Like `fork`, but it runs no handlers, takes no lock, and sends no `SIGCHLD`. It gives -1 if that
// is not safe.
pid_t CopyProcess();

// Whether the copy has ended. It does not wait.
bool ReapCopy(pid_t copy);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_POSIX_SIGNALS_H_
