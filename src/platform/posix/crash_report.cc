#include "src/platform/posix/crash_report.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csetjmp>

#include "src/platform/crash_policy.h"
#include "src/platform/fork.h"
#include "src/platform/large_stack.h"
#include "src/platform/posix/signals.h"
#include "src/platform/wait.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

using Clock = std::chrono::steady_clock;

struct Attempt {
  Attempt* outer;
  Clock::time_point deadline;
  sigjmp_buf start;
};

// All of these are the reporting thread's.
std::atomic<Attempt*> attempt_now{nullptr};
std::atomic<pthread_t> reporting_thread{};
sigset_t all_but_faults;
char* report_stack = nullptr;
char* stack_for_its_faults = nullptr;
constexpr std::size_t kSizeForItsFaults = std::size_t{256} << 10;

sigset_t SetOf(int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  return set;
}

// Of a blocked signal.
void Discard(int number) {
  const sigset_t set = SetOf(number);
  if (sigset_t pending; sigpending(&pending) == 0 && sigismember(&pending, number) == 1)
    sigwait(&set, &number);
}

void Enter(Attempt* attempt) {
  using std::chrono::microseconds;
  attempt_now = attempt;
  SetAlarm(attempt == nullptr
               ? microseconds(0)
               : std::max(std::chrono::ceil<microseconds>(attempt->deadline - Clock::now()),
                          microseconds(1)));
}

void OnAlarm(int /*number*/) {
  if (!IsReportingThread()) return void(pthread_kill(reporting_thread, SIGALRM));
  Attempt* const attempt = attempt_now;
  if (attempt != nullptr && Clock::now() >= attempt->deadline) AbandonAttempt();
  Enter(attempt);  // It was the program's own, or early.
}

// All signals are blocked, before and after.
void RunWithAlarm(FunctionRef<void()> write) {
  // A signal would overwrite the frames on the stack that this has left.
  const stack_t earlier_stack = UseForSignals(stack_for_its_faults, kSizeForItsFaults);
  reporting_thread = pthread_self();
  struct sigaction alarm = {};
  struct sigaction earlier_alarm = {};
  alarm.sa_handler = OnAlarm;
  alarm.sa_flags = SA_ONSTACK | SA_RESTART;
  sigaction(SIGALRM, &alarm, &earlier_alarm);
  sigset_t all;
  pthread_sigmask(SIG_SETMASK, &all_but_faults, &all);
  TryToFinish(write);
  pthread_sigmask(SIG_SETMASK, &all, nullptr);
  Discard(SIGPIPE);  // A closed pipe must not be what ends the process.
  sigaction(SIGALRM, &earlier_alarm, nullptr);
  sigaltstack(&earlier_stack, nullptr);
}

void TryHere(FunctionRef<bool()> attempt, FunctionRef<void()> fallback) {
  bool has_worked = false;
  if (TryToFinish([] { TouchHeap(); }, kTimeToTouchHeap))
    TryToFinish([&] { has_worked = attempt(); }, kTimeToAttempt);
  if (!has_worked) TryToFinish(fallback);
}

}  // namespace

void PrepareReports(const sigset_t& faults) {
  sigfillset(&all_but_faults);
  for (int number = 1; number < NSIG; ++number) {
    if (number == SIGALRM || sigismember(&faults, number) == 1) sigdelset(&all_but_faults, number);
  }
  stack_for_its_faults = MapStack(kSizeForItsFaults);
  if (kUnwindsAcrossStacks && stack_for_its_faults != nullptr)
    report_stack = MapStack(kLargeStackSize);
}

std::uintptr_t ThisThreadsId() { return reinterpret_cast<std::uintptr_t>(pthread_self()); }

// The stack that a host gives to signals may have only a few KiB, so this leaves it at once.
void RunReport(FunctionRef<void()> write) {
  sigset_t all;
  sigset_t earlier;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &earlier);
  const auto run = [&] { RunWithAlarm(write); };
  report_stack != nullptr ? CallOnLargeStack(report_stack, run) : run();
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
}

bool TryToFinish(FunctionRef<void()> attempt, std::chrono::milliseconds limit) {
  Attempt here = {attempt_now, Clock::now() + limit, {}};
  if (here.outer != nullptr) here.deadline = std::min(here.deadline, here.outer->deadline);
  if (sigsetjmp(here.start, 1) != 0) return Enter(here.outer), false;
  Enter(&here);
  attempt();
  Enter(here.outer);
  return true;
}

void AbandonAttempt() {
  if (Attempt* const attempt = attempt_now) siglongjmp(attempt->start, 1);
}

// In a copy if there can be one. The process's own memory then stays as it crashed, for its core
// file.
void TryAndFallBack(FunctionRef<bool()> attempt, FunctionRef<void()> fallback) {
  const pid_t copy = CopyProcess();
  if (copy < 0) return TryHere(attempt, fallback);
  if (copy == 0) {
    NoteNewProcess();
    // When its time is up, the copy must not go on with its parent's work.
    if (sigsetjmp(attempt_now.load()->start, 1) == 0) TryHere(attempt, fallback);
    _exit(0);
  }
  const auto has_ended = [&] { return ReapCopy(copy); };
  // The copy has the same deadline, and this is for one that cannot keep it.
  const auto margin = std::chrono::milliseconds(100);
  if (WaitBrieflyFor(has_ended, attempt_now.load()->deadline - Clock::now() - margin)) return;
  kill(copy, SIGKILL);
  WaitBrieflyFor(has_ended);
}

void Unblock(int signal) {
  const sigset_t set = SetOf(signal);
  pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
}

stack_t UseForSignals(char* stack, std::size_t size) {
  stack_t ours = {};
  stack_t earlier = {};
  ours.ss_sp = stack;
  ours.ss_size = size;
  sigaltstack(nullptr, &earlier);
  if (stack != nullptr) sigaltstack(&ours, nullptr);
  return earlier;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
