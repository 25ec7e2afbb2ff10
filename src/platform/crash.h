// The operating system's side of the crash handler.

#ifndef ENFORCE_SRC_PLATFORM_CRASH_H_
#define ENFORCE_SRC_PLATFORM_CRASH_H_

#include <chrono>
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

// What an earlier handler is likely to do about a crash.
enum class Outlook { kUnknown, kRecovers, kEnds };

// These run in a signal handler. If one that writes crashes too, it is abandoned.
struct CrashCallbacks {
  void (*report)(const Crash& crash);
  void (*recovered)(const Crash& crash);  // An earlier handler has repaired what was reported.

  // Given an earlier handler's code, it returns what can foresee that handler's verdicts, or null.
  using Foresee = Outlook (*)(const Crash& crash);
  Foresee (*recognize)(std::uintptr_t handler);
};

// Call it once.
void HandleCrashes(CrashCallbacks callbacks);

// Gives the calling thread a stack for the handler, which cannot run on one that has overflowed.
void PrepareThreadForCrashes();

// Reports through `write` why the process is about to abort, which is then not reported again.
void ExplainAbort(FunctionRef<void()> write);

inline constexpr std::chrono::milliseconds kReportTime{10'000};

// Inside a report: calls `attempt`, and returns false if that crashes. On POSIX it is also stopped
// after `limit`, or when the time of a call around this one is up.
bool TryToFinish(FunctionRef<void()> attempt, std::chrono::milliseconds limit = kReportTime);

// Inside a report: calls `attempt`, which may allocate, and so may crash or hang. If it does, or
// returns false, this calls `fallback`, which must not allocate.
void TryAndFallBack(FunctionRef<bool()> attempt, FunctionRef<void()> fallback);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_CRASH_H_
