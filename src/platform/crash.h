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
  std::uintptr_t address;           // That was accessed.
  bool was_call = false;            // The address was called, and has no code.
  const void* registers = nullptr;  // For a system whose unwinder starts from them.
  std::uintptr_t pc = 0;            // Of the instruction, if it is known.
};

// These run in a signal handler. If `report` crashes too, it is abandoned.
struct CrashCallbacks {
  void (*report)(const Crash& crash);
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

// Inside `report`: calls `attempt`, which may allocate, and so may crash or hang. If it does, or
// returns false, this calls `fallback`, which must not allocate. It returns within some seconds.
void TryAndFallBack(FunctionRef<bool()> attempt, FunctionRef<void()> fallback);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_CRASH_H_
