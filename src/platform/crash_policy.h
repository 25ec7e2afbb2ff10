// When a fault is reported, on every system.
//
// An earlier handler may end the process, so the report comes before it, unless that handler is
// known to recover. It is known to if such a fault has come before, or if its outlook says so.
// Should it then give up or abort after all, the report is of the fault that it was given.

#ifndef ENFORCE_SRC_PLATFORM_CRASH_POLICY_H_
#define ENFORCE_SRC_PLATFORM_CRASH_POLICY_H_

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "src/platform/crash.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct Fault {
  static constexpr std::size_t kKinds = 64;

  Crash crash;
  std::size_t kind;  // Below `kKinds`. Faults of one kind are likely to end in the same way.
  bool is_abort;
  bool has_earlier_handler;
  Outlook outlook;
  FunctionRef<void()> report;
  FunctionRef<bool()> call_earlier;  // Returns whether the program goes on.
};

// Returns whether the program goes on.
bool HandleFault(const Fault& fault, const CrashCallbacks& callbacks);

bool IsReportingThread();

// For a child of `fork`, which does not have the thread that was reporting.
void ForgetOtherThreadsReports();

// ---- Each system has these.

// Not 0.
std::uintptr_t ThisThreadsId();

// Calls `write`, for one thread at a time. Within `kReportTime` it returns, or the process ends.
void RunReport(FunctionRef<void()> write);

// ---- And they share these, for `TryAndFallBack`.

// Most often it is the allocator's lock that is held. This finds that out soon.
void TouchHeap();
inline constexpr std::chrono::milliseconds kTimeToTouchHeap{500};
inline constexpr std::chrono::milliseconds kTimeToAttempt{7'000};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_CRASH_POLICY_H_
