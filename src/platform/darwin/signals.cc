#include "src/platform/posix/signals.h"

#include <sys/time.h>
#include <sys/ucontext.h>

#include <optional>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

SavedRegisters RegistersIn(void* context) {
  auto& saved = static_cast<ucontext_t*>(context)->uc_mcontext->__ss;
  const auto at = [](auto& word) { return reinterpret_cast<std::uintptr_t*>(&word); };
#if defined(__x86_64__)
  return {at(saved.__rip), at(saved.__rsp), nullptr};
#else
  return {at(saved.__pc), at(saved.__sp), at(saved.__lr)};
#endif
}

void CallFromSignal(void* /*context*/, FunctionRef<void()> function) { function(); }

bool HasAddress(const siginfo_t& info) {
  return info.si_signo == SIGSEGV || info.si_signo == SIGBUS;
}

// A signal that was sent may have a fault's code.
bool ComesAgain(const siginfo_t& /*info*/) { return false; }

// The program's own timer is set aside meanwhile.
void SetAlarm(std::chrono::microseconds delay) {
  static std::optional<itimerval> earlier;
  if (!earlier) getitimer(ITIMER_REAL, &earlier.emplace());
  const itimerval ours = {
      {}, {delay.count() / 1'000'000, static_cast<suseconds_t>(delay.count() % 1'000'000)}};
  setitimer(ITIMER_REAL, delay.count() != 0 ? &ours : &*earlier, nullptr);
  if (delay.count() == 0) earlier.reset();
}

// A child cannot call the system's libraries until their handlers for `fork` have run.
pid_t CopyProcess() { return -1; }
bool ReapCopy(pid_t /*copy*/) { return true; }

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
