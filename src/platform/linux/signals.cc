#include "src/platform/posix/signals.h"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <ctime>
#include <utility>

#ifdef __x86_64__
// musl's return from a handler has no unwind table. This frame's says that its caller's registers
// are in the array that rbx points to: `0x73, n` is the address rbx + n.
extern "C" void EnforceCallFromSignal(void* argument, void (*function)(void*), greg_t* registers);
static_assert(REG_RBP == 10 && REG_RBX == 11 && REG_RSP == 15 && REG_RIP == 16);
asm(R"(
  .pushsection .text
  .globl EnforceCallFromSignal
  .hidden EnforceCallFromSignal
  .type EnforceCallFromSignal, @function
EnforceCallFromSignal:
  .cfi_startproc
  .cfi_signal_frame
  push %rbx
  .cfi_def_cfa_offset 16
  .cfi_offset %rbx, -16
  mov %rdx, %rbx
  .cfi_remember_state
  .cfi_escape 0x0F, 4, 0x73, 0xF8, 0, 0x06  # The CFA is the saved rsp.
  .set .Lslot, 0
  .irp dwarf_number, 8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 6, 3, 1, 0, 2, 7, 16
  .cfi_escape 0x10, \dwarf_number, 3, 0x73, (.Lslot & 0x7F) | 0x80, .Lslot >> 7
  .set .Lslot, .Lslot + 8
  .endr
  call *%rsi
  .cfi_restore_state
  pop %rbx
  .cfi_def_cfa_offset 8
  ret
  .cfi_endproc
  .size EnforceCallFromSignal, . - EnforceCallFromSignal
  .popsection
)");
#endif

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

void CallFromSignal([[maybe_unused]] void* context, FunctionRef<void()> function) {
#ifdef __x86_64__
  EnforceCallFromSignal(
      &function, [](void* erased) { (*static_cast<FunctionRef<void()>*>(erased))(); },
      static_cast<ucontext_t*>(context)->uc_mcontext.gregs);
#else
  function();
#endif
}

// x86-64 does not say which address it was, if no page could have that address.
bool HasAddress(const siginfo_t& info) {
  return (info.si_signo == SIGSEGV || info.si_signo == SIGBUS) && info.si_code != SI_KERNEL;
}

bool ComesAgain(const siginfo_t& info) {
  return info.si_code > 0 && info.si_code != SI_KERNEL && info.si_signo != SIGTRAP &&
         (info.si_signo != SIGBUS || info.si_code != BUS_MCEERR_AO);
}

// `setitimer` would take the program's own timer, and a thread in `sigwait` could take its signal.
// The C library's `timer_create` may allocate.
void SetAlarm(std::chrono::microseconds delay) {
  static pid_t owner = 0;  // A child has none of its parent's timers.
  static int timer = 0;
  if (std::exchange(owner, 0) == getpid()) syscall(SYS_timer_delete, timer);
  struct {
    sigval value;
    int signal, how, thread;
    char padding[64];
  } event = {{}, SIGALRM, SIGEV_THREAD_ID, static_cast<int>(syscall(SYS_gettid)), {}};
  if (delay.count() == 0 || syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) != 0) return;
  owner = getpid();
  const auto microseconds = static_cast<std::intptr_t>(delay.count());
  const std::intptr_t once[] = {0, 0, microseconds / 1'000'000, microseconds % 1'000'000 * 1000};
  syscall(SYS_timer_settime, timer, 0, once, nullptr);
}

pid_t CopyProcess() {
  // A sandbox may kill a process that makes another.
  if (prctl(PR_GET_SECCOMP) > 0) return -1;
  return static_cast<pid_t>(syscall(SYS_clone, 0, nullptr, nullptr, nullptr, nullptr));
}

bool ReapCopy(pid_t copy) { return waitpid(copy, nullptr, WNOHANG | __WALL) != 0; }

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
