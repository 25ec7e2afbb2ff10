#include "src/platform/crash.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <iterator>
#include <utility>

#include "src/platform/errno_guard.h"
#include "src/platform/fork.h"
#include "src/platform/posix/signals.h"
#include "src/platform/wait.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Signal {
  int number;
  const char* name;
  struct sigaction earlier = {};
  std::atomic<bool> has_come{false};
  std::atomic<bool> was_reported{false};
};

Signal signals[] = {{SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGILL, "SIGILL"},
                    {SIGFPE, "SIGFPE"},   {SIGTRAP, "SIGTRAP"}, {SIGABRT, "SIGABRT"}};
CrashCallbacks the_callbacks;
std::atomic<bool> abort_is_expected{false};
std::atomic<pthread_t> reporter{};  // One thread reports at a time.
sigjmp_buf* on_fault = nullptr;     // Where the reporter goes if it crashes.

sigset_t SetOf(int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  return set;
}

void Unblock(int number) {
  const sigset_t set = SetOf(number);
  pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
}

// Of a blocked signal.
void Discard(int number) {
  const sigset_t set = SetOf(number);
  if (sigset_t pending; sigpending(&pending) == 0 && sigismember(&pending, number) == 1)
    sigwait(&set, &number);
}

// A call to an address with no code is made to look as if it had not been made yet, since the
// unwinder would crash there.
void ReportWithoutBadCall(Crash crash, void* context) {
  const SavedRegisters registers = RegistersIn(context);
  const auto report = [&] {
    crash.pc = registers.pc != nullptr ? *registers.pc : 0;
    CallFromSignal(context, [&] { the_callbacks.report(crash); });
  };
  if (!crash.has_address || registers.pc == nullptr || *registers.pc != crash.address)
    return report();
  const std::uintptr_t sp = *registers.sp;
  TryToFinish([&] {
    // After a return to a damaged address, that address is still in the slot that was popped.
    const auto* const top = reinterpret_cast<const std::uintptr_t*>(sp);
    const std::uintptr_t caller = registers.link != nullptr ? *registers.link : top[0];
    if (crash.address != 0 && crash.address == (registers.link != nullptr ? caller : top[-1]))
      return;
    crash.was_call = true;
    *registers.pc = caller - (registers.link != nullptr ? 4 : 1);
    if (registers.link == nullptr) *registers.sp += sizeof(sp);
  });
  TryToFinish(report);
  *registers.pc = crash.address;
  *registers.sp = sp;
}

void Report(const Crash& crash, void* context) {
  for (pthread_t none{}; !reporter.compare_exchange_strong(none, pthread_self()); none = {}) Nap();
  // A closed pipe must not be what ends the process, and a fault must come back here.
  sigset_t mask;
  sigset_t saved_mask;
  sigfillset(&mask);
  for (const Signal& signal : signals) sigdelset(&mask, signal.number);
  pthread_sigmask(SIG_SETMASK, &mask, &saved_mask);
  TryToFinish([&] { ReportWithoutBadCall(crash, context); });
  Discard(SIGPIPE);
  pthread_sigmask(SIG_SETMASK, &saved_mask, nullptr);
  reporter = pthread_t{};
}

// Calls it as the kernel would have. Returns false if there is none.
bool CallEarlier(const Signal& signal, siginfo_t* info, void* context) {
  const struct sigaction& earlier = signal.earlier;
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) return false;
  const auto flags = static_cast<unsigned>(earlier.sa_flags);
  if ((flags & SA_RESETHAND) != 0) std::signal(signal.number, SIG_DFL);
  if ((flags & SA_NODEFER) != 0) Unblock(signal.number);
  pthread_sigmask(SIG_BLOCK, &earlier.sa_mask, nullptr);
  (flags & SA_SIGINFO) != 0 ? earlier.sa_sigaction(signal.number, info, context)
                            : earlier.sa_handler(signal.number);
  return true;
}

bool HasHandler(int number) {
  struct sigaction now = {};
  return sigaction(number, nullptr, &now) == 0 && now.sa_handler != SIG_DFL;
}

// An earlier handler may end the process, so the report comes before it. If the signal comes again,
// that handler is one that recovers, as a JVM's does many times a second. Then it goes first.
void OnSignal(int number, siginfo_t* info, void* context) {
  if (pthread_equal(reporter, pthread_self()) != 0) siglongjmp(*on_fault, 1);
  const ErrnoGuard guard;
  Signal& signal = *std::find_if(std::begin(signals), std::end(signals),
                                 [&](const Signal& s) { return s.number == number; });
  const bool is_fault = info->si_code > 0 && info->si_code != SI_USER && info->si_code != SI_QUEUE;
  if (!is_fault && signal.earlier.sa_handler == SIG_IGN && number != SIGABRT) return;
  const Crash crash = {signal.name, is_fault && HasAddress(*info),
                       reinterpret_cast<std::uintptr_t>(info->si_addr)};
  const auto report = [&] {
    if (number != SIGABRT || !abort_is_expected) Report(crash, context);
  };
  const bool reports_first = !signal.has_come.exchange(true) || number == SIGABRT;
  if (reports_first) {
    report();
    signal.was_reported = true;
  }
  while (!signal.was_reported) Nap();  // Or this thread's handler would cut that report short.
  const bool had_handler = CallEarlier(signal, info, context);
  const bool goes_on = had_handler && HasHandler(number);
  if (reports_first && goes_on && number != SIGABRT) the_callbacks.recovered(crash);
  if (!reports_first && !goes_on) report();
  if (had_handler) return;  // A fault that it has not repaired comes again.
  // It comes when this returns, so a core file shows the code that crashed.
  std::signal(number, SIG_DFL);
  if (!ComesAgain(*info)) raise(number);
}

class SignalStack {
 public:
  SignalStack() {
    stack_t stack = {};
    if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
    memory_ =
        mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    if (memory_ == MAP_FAILED) return;
    mprotect(memory_, kGuardSize, PROT_NONE);
    stack = {};
    stack.ss_sp = memory_;
    stack.ss_size = kSize;
    sigaltstack(&stack, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() {
    stack_t none = {};
    none.ss_flags = SS_DISABLE;
    if (memory_ != MAP_FAILED && sigaltstack(&none, nullptr) == 0) munmap(memory_, kSize);
  }

 private:
  // An earlier handler runs here too, and may expect a thread's whole stack. Few pages are touched.
  static constexpr std::size_t kSize = std::size_t{8} << 20;
  static constexpr std::size_t kGuardSize = std::size_t{64} << 10;

  void* memory_ = MAP_FAILED;
};

// While it lives, it has the process's timer, which interrupts the reporter as a fault would.
class Alarm {
 public:
  Alarm() {
    constexpr itimerval kOff = {};
    setitimer(ITIMER_REAL, &kOff, &earlier_timer_);
    struct sigaction interrupt = {};
    interrupt.sa_handler = [](int) {
      if (pthread_equal(reporter, pthread_self()) != 0) siglongjmp(*on_fault, 1);
      if (reporter != pthread_t{}) pthread_kill(reporter, SIGALRM);
    };
    interrupt.sa_flags = SA_ONSTACK | SA_RESTART;
    sigaction(SIGALRM, &interrupt, &earlier_handler_);
    Unblock(SIGALRM);
  }
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm() {
    sigaction(SIGALRM, &earlier_handler_, nullptr);
    setitimer(ITIMER_REAL, &earlier_timer_, nullptr);
  }

  // Returns false if `attempt` crashes, or takes too long.
  static bool Limit(int milliseconds, FunctionRef<void()> attempt) {
    const itimerval timer = {{}, {milliseconds / 1000, suseconds_t{milliseconds % 1000} * 1000}};
    const bool finished = TryToFinish([&] {
      setitimer(ITIMER_REAL, &timer, nullptr);
      attempt();
    });
    constexpr itimerval kOff = {};
    setitimer(ITIMER_REAL, &kOff, nullptr);
    return finished;
  }

 private:
  itimerval earlier_timer_ = {};
  struct sigaction earlier_handler_ = {};
};

void TryHere(FunctionRef<bool()> attempt, FunctionRef<void()> fallback) {
  const Alarm alarm;
  bool has_worked = false;
  // Most often it is the allocator's lock that is held. Find that out soon.
  const auto allocate = [] {
    void* volatile const block = std::malloc(1 << 16);
    std::free(block);
  };
  if (Alarm::Limit(500, allocate)) Alarm::Limit(8000, [&] { has_worked = attempt(); });
  if (!has_worked) Alarm::Limit(1000, fallback);
}

}  // namespace

void HandleCrashes(CrashCallbacks callbacks) {
  the_callbacks = callbacks;
  // A child does not have the thread that was reporting, and must not wait for it.
  pthread_atfork(nullptr, nullptr, [] {
    reporter = pthread_t{};
    for (Signal& signal : signals) signal.has_come = signal.was_reported.load();
  });
  struct sigaction ours = {};
  ours.sa_sigaction = OnSignal;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  for (Signal& signal : signals) sigaction(signal.number, &ours, &signal.earlier);
}

void PrepareThreadForCrashes() { thread_local const SignalStack stack; }

void ExpectAbort() { abort_is_expected = true; }

bool TryToFinish(FunctionRef<void()> attempt) {
  sigjmp_buf here;
  sigjmp_buf* const outer = std::exchange(on_fault, &here);
  if (sigsetjmp(here, 1) != 0) return on_fault = outer, false;
  attempt();
  on_fault = outer;
  return true;
}

// In a copy if there can be one. The process's own memory then stays as it crashed, for its core
// file.
void TryAndFallBack(FunctionRef<bool()> attempt, FunctionRef<void()> fallback) {
  const pid_t copy = CopyProcess();
  if (copy < 0) return TryHere(attempt, fallback);
  if (copy == 0) {
    NoteNewProcess();
    TryHere(attempt, fallback);
    _exit(0);
  }
  const auto has_ended = [&] { return ReapCopy(copy); };
  for (int seconds = 0; seconds < 10; ++seconds) {
    if (WaitBrieflyFor(has_ended)) return;
  }
  kill(copy, SIGKILL);
  WaitBrieflyFor(has_ended);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
