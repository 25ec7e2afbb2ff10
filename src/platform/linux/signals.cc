#include "src/platform/posix/signals.h"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

SavedRegisters RegistersIn(void* context) {
  [[maybe_unused]] mcontext_t& saved = static_cast<ucontext_t*>(context)->uc_mcontext;
  [[maybe_unused]] const auto at = [](auto& word) {
    return reinterpret_cast<std::uintptr_t*>(&word);
  };
#if defined(__x86_64__)
  return {at(saved.gregs[REG_RIP]), at(saved.gregs[REG_RSP]), nullptr};
#elif defined(__aarch64__)
  return {at(saved.pc), at(saved.sp), at(saved.regs[30])};
#else
  return {};
#endif
}

bool ComesAgain(const siginfo_t& info) {
  return info.si_code > 0 && info.si_code != SI_KERNEL && info.si_signo != SIGTRAP &&
         (info.si_signo != SIGBUS || info.si_code != BUS_MCEERR_AO);
}

pid_t CopyProcess() {
  // A sandbox may kill a process that makes another.
  if (prctl(PR_GET_SECCOMP) > 0) return -1;
  return static_cast<pid_t>(syscall(SYS_clone, 0, nullptr, nullptr, nullptr, nullptr));
}

bool ReapCopy(pid_t copy) { return waitpid(copy, nullptr, WNOHANG | __WALL) != 0; }

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
