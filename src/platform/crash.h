// The operating system's side of the crash handler.

#ifndef ENFORCE_SRC_PLATFORM_CRASH_H_
#define ENFORCE_SRC_PLATFORM_CRASH_H_

#include <cstdint>

#include "enforce/internal/platform/function_ref.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct Crash {
  const char* name;  // Such as "SIGSEGV".
  bool has_address;
  std::uintptr_t address;  // That was accessed.
};

// These run in a signal handler. If `report` crashes too, it is abandoned.
struct CrashCallbacks {
  // With `was_call`, the address was called, and the stack is as if that were about to happen.
  void (*report)(const Crash& crash, bool was_call);
  void (*recovered)(const Crash& crash);  // An earlier handler has repaired what was reported.
};

// Call it once.
void HandleCrashes(CrashCallbacks callbacks);

// Gives the calling thread a stack for the handler, which cannot run on one that has overflowed.
void PrepareThreadForCrashes();

// The process is about to abort, and has said why.
void ExpectAbort();

// Inside `report`: calls `attempt`, and returns false if that crashes.
bool TryToFinish(FunctionRef<void()> attempt);

// Calls `attempt` in a copy of the process, which may crash or hang without harm. If it does, the
// copy calls `fallback`, which must not allocate. It returns within some seconds.
void TryInCopyOfProcess(FunctionRef<void()> attempt, FunctionRef<void()> fallback);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_CRASH_H_
