// What a report runs in: a stack of its own, a time limit, and a way back from its own faults.

#ifndef ENFORCE_SRC_PLATFORM_POSIX_CRASH_REPORT_H_
#define ENFORCE_SRC_PLATFORM_POSIX_CRASH_REPORT_H_

#include <csignal>
#include <cstddef>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// `faults` are the signals whose handler calls `AbandonAttempt` on the reporting thread.
void PrepareReports(const sigset_t& faults);

// Makes the innermost `TryToFinish` return false. It returns if there is none.
void AbandonAttempt();

void Unblock(int signal);

// Makes it this thread's stack for signals, and returns the one that it had.
stack_t UseForSignals(char* stack, std::size_t size);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_POSIX_CRASH_REPORT_H_
