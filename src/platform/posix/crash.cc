// The signals that are crashes, and the handlers that had them before.

#include "src/platform/crash.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iterator>

#include "src/platform/crash_policy.h"
#include "src/platform/errno_guard.h"
#include "src/platform/large_stack.h"
#include "src/platform/posix/crash_report.h"
#include "src/platform/posix/signals.h"
#include "src/platform/process.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Signal {
  int number;
  const char* name;
  struct sigaction earlier = {};
  CrashCallbacks::Foresee foresee = nullptr;
};

Signal signals[] = {{SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGILL, "SIGILL"},
                    {SIGFPE, "SIGFPE"},   {SIGTRAP, "SIGTRAP"}, {SIGABRT, "SIGABRT"}};
CrashCallbacks the_callbacks;

// A call to an address with no code is made to look as if it had not been made yet, since the
// unwinder would crash there.
void ReportWithoutBadCall(Crash crash, void* context) {
  const SavedRegisters registers = RegistersIn(context);
  const auto report = [&] {
    if (registers.pc != nullptr) crash.pc = *registers.pc;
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

// Calls it as the kernel would have. Returns whether the signal still has a handler.
bool CallEarlier(const Signal& signal, siginfo_t* info, void* context) {
  const struct sigaction& earlier = signal.earlier;
  const auto flags = static_cast<unsigned>(earlier.sa_flags);
  if ((flags & SA_RESETHAND) != 0) std::signal(signal.number, SIG_DFL);
  if ((flags & SA_NODEFER) != 0) Unblock(signal.number);
  pthread_sigmask(SIG_BLOCK, &earlier.sa_mask, nullptr);
  (flags & SA_SIGINFO) != 0 ? earlier.sa_sigaction(signal.number, info, context)
                            : earlier.sa_handler(signal.number);
  struct sigaction now = {};
  return sigaction(signal.number, nullptr, &now) == 0 && now.sa_handler != SIG_DFL;
}

void OnSignal(int number, siginfo_t* info, void* context) {
  if (IsReportingThread()) AbandonAttempt();
  const ErrnoGuard guard;
  const Signal* const signal = std::find_if(std::begin(signals), std::end(signals),
                                            [&](const Signal& s) { return s.number == number; });
  const auto earlier = signal->earlier.sa_handler;
  const bool is_fault = info->si_code > 0 && info->si_code != SI_USER && info->si_code != SI_QUEUE;
  if (!is_fault && earlier == SIG_IGN && number != SIGABRT) return;
  Crash crash = {signal->name, is_fault && HasAddress(*info),
                 reinterpret_cast<std::uintptr_t>(info->si_addr)};
  if (const std::uintptr_t* const pc = RegistersIn(context).pc) crash.pc = *pc;

  constexpr std::size_t kCodes = Fault::kKinds / std::size(signals);
  const std::size_t kind = static_cast<std::size_t>(signal - signals) * kCodes +
                           std::min(static_cast<std::size_t>(info->si_code), kCodes - 1);
  const bool has_earlier = earlier != SIG_DFL && earlier != SIG_IGN;
  if (HandleFault({crash, kind, number == SIGABRT, has_earlier,
                   signal->foresee != nullptr ? signal->foresee(crash) : Outlook::kUnknown,
                   [&] { ReportWithoutBadCall(crash, context); },
                   [&] { return CallEarlier(*signal, info, context); }},
                  the_callbacks))
    return;

  // The signal comes when this returns, so a core file shows the code that crashed.
  if (!has_earlier) std::signal(number, SIG_DFL);
  if (ComesAgain(*info) || (has_earlier && number != SIGABRT)) return;
  // A container's first process cannot send itself a fatal signal. This is how a shell puts it.
  if (getpid() == 1) _exit(128 + number);
  if (!has_earlier) raise(number);
}

// An earlier handler runs there too, and may expect a thread's whole stack. Few pages are touched.
constexpr std::size_t kSignalStackSize = std::size_t{8} << 20;

void FreeSignalStack(void* stack) {
  stack_t none = {};
  none.ss_flags = SS_DISABLE;
  if (sigaltstack(&none, nullptr) == 0) UnmapStack(static_cast<char*>(stack), kSignalStackSize);
}

}  // namespace

void HandleCrashes(CrashCallbacks callbacks) {
  KeepModuleLoaded(signals);
  the_callbacks = callbacks;
  pthread_atfork(nullptr, nullptr, ForgetOtherThreadsReports);
  sigset_t faults;
  sigemptyset(&faults);
  for (const Signal& signal : signals) sigaddset(&faults, signal.number);
  PrepareReports(faults);

  struct sigaction ours = {};
  ours.sa_sigaction = OnSignal;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  for (Signal& signal : signals) {
    sigaction(signal.number, nullptr, &signal.earlier);
    signal.foresee =
        callbacks.recognize(reinterpret_cast<std::uintptr_t>(signal.earlier.sa_handler));
    sigaction(signal.number, &ours, nullptr);
  }
}

void PrepareThreadForCrashes() {
  // Unlike a `thread_local`, a key lasts through the static destructors.
  static pthread_key_t key;
  static const bool kHasKey = pthread_key_create(&key, FreeSignalStack) == 0;
  stack_t stack = {};
  if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
  char* const memory = MapStack(kSignalStackSize);
  if (memory == nullptr) return;
  UseForSignals(memory, kSignalStackSize);
  if (kHasKey) pthread_setspecific(key, memory);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
