#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csetjmp>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <utility>

#include "enforce/report.h"
#include "tests/support/caught.h"

#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

// Not in an unnamed namespace, so that the loader knows the names too.
namespace enforce {

using ::testing::KilledBySignal;

constexpr char kNothing[] = "^(qemu: [^\n]*\n)?$";  // An emulator adds its own line.

// A thread has no handler of GoogleTest's above it.
void Crash(void (*body)()) {
  InstallCrashHandler();
  std::thread([body] {
    InstallCrashHandler();
    body();
  }).join();
}

void Say(const char* text) { std::fputs(text, stderr); }

TEST_NOINLINE void ThrowAnInt() { throw 7; }  // NOLINT

TEST(CrashDeathTest, AnUncaughtExceptionOfAnyType) {
  EXPECT_EXIT(Crash([] { ENFORCE_LT(2, 1, errors::NotFound("gone")); }), KilledBySignal(SIGABRT),
              "^Uncaught NotFoundError: gone.*received 2 >= 1.*#0 .*crash_test");
  EXPECT_EXIT(Crash(ThrowAnInt), KilledBySignal(SIGABRT),
              "^Uncaught an exception of type int.*ThrowAnInt");
}

TEST_NOINLINE void WriteToNull() {
  volatile int* volatile pointer = nullptr;
  *pointer = 1;
}
TEST_NOINLINE void CallsWriteToNull() {
  WriteToNull();
  Say("survived");
}

TEST(CrashDeathTest, EarlierHandlersStillRun) {
  const auto with_handlers = [](void (*body)()) {
    std::set_terminate([] { Say("earlier terminate"); });
    struct sigaction action = {};
    action.sa_handler = [](int) { Say("earlier handler"); };
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(SIGSEGV, &action, nullptr);
    Crash(body);
  };
  EXPECT_EXIT(with_handlers(ThrowAnInt), KilledBySignal(SIGABRT), "ThrowAnInt.*earlier terminate");
  EXPECT_EXIT(with_handlers(CallsWriteToNull), KilledBySignal(SIGSEGV),
              "SIGSEGV.*CallsWriteToNull.*earlier handler");
}

TEST(CrashDeathTest, AddressesComeFirstAndThenLines) {
  EXPECT_EXIT(
      Crash(CallsWriteToNull), KilledBySignal(SIGSEGV),
      std::string("^\\*\\*\\* SIGSEGV at address 0x0 \\*\\*\\*\n#0 \\?\\? in [^\n]*crash_test\\+0x"
                  ".*With functions and lines:\n#0 [^\n]*WriteToNull") +
          (kHasLines ? "[^\n]* at [^\n]*crash_test.cc:" : ""));
}

void (*volatile no_function)() = nullptr;
TEST_NOINLINE void CallsNull() {
  no_function();
  Say("survived");
}

TEST(CrashDeathTest, ACallThroughNullShowsItsCaller) {
  EXPECT_EXIT(Crash(CallsNull), KilledBySignal(SIGSEGV), "on calling 0x0.*\n#0 [^\n]*CallsNull");
}

#if defined(__x86_64__) && defined(__linux__)
TEST(CrashDeathTest, AWildPointerIsNotCalledNull) {
  const auto write_wildly = [] {
    const volatile std::uintptr_t address = 0xDEADBEEFDEADBEEF;
    *reinterpret_cast<volatile int*>(address) = 1;
  };
  EXPECT_EXIT(Crash(write_wildly), KilledBySignal(SIGSEGV), "^\\*\\*\\* SIGSEGV \\*\\*\\*\n#0 ");
}

TEST(CrashDeathTest, AReturnToADamagedAddressInventsNoCaller) {
  EXPECT_EXIT(Crash([] { asm volatile("push $0x1234; ret"); }), KilledBySignal(SIGSEGV),
              "at address 0x1234 [^\n]*\n#0 [^\n]*0x123[45]\n");
}
#endif

void ReportToAFullPipe() {
  int ends[2];
  if (pipe(ends) != 0) _exit(1);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  while (write(ends[1], "x", 1) == 1) {
  }
  fcntl(ends[1], F_SETFL, 0);
  InstallCrashHandler(ends[1]);
}

// Exits with the signal that ended the child.
void ForkDuringAReport() {
  ReportToAFullPipe();
  std::thread(WriteToNull).detach();
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  if (fork() == 0) {
    InstallCrashHandler(STDERR_FILENO);
    alarm(20);
    WriteToNull();
  }
  int status = 0;
  wait(&status);
  _exit(WTERMSIG(status));
}

TEST(CrashDeathTest, AChildDoesNotWaitForItsParentsReport) {
  EXPECT_EXIT(ForkDuringAReport(), testing::ExitedWithCode(SIGSEGV), "SIGSEGV");
}

// A thread that takes every signal, as servers have, must not take the deadline's.
void CrashWhileNobodyReads() {
  ReportToAFullPipe();
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &alarm, nullptr);
  std::thread(WriteToNull).detach();
#ifdef __linux__
  for (int number = 0;;) sigwait(&alarm, &number);
#endif
  for (;;) pause();
}

TEST(CrashDeathTest, AReportThatNobodyReadsEnds) {
  EXPECT_EXIT(CrashWhileNobodyReads(), KilledBySignal(SIGSEGV), kNothing);
}

TEST(CrashDeathTest, TheOutputMayGoToAnotherDescriptor) {
  const auto crash_into = [](int descriptor) {
    InstallCrashHandler(descriptor);
    WriteToNull();
  };
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  EXPECT_EXIT(crash_into(ends[1]), KilledBySignal(SIGSEGV), kNothing);
  char start[12] = {};
  EXPECT_EQ(read(ends[0], start, sizeof(start) - 1), 11);
  EXPECT_STREQ(start, "*** SIGSEGV");
  close(ends[0]);
  EXPECT_EXIT(crash_into(ends[1]), KilledBySignal(SIGSEGV), kNothing) << "and not by SIGPIPE";
  close(ends[1]);
}

// As a JVM or a garbage collector does.
[[noreturn]] void FaultAndRecoverOften() {
  constexpr std::size_t kSize = 1;
  static void* const page = mmap(nullptr, kSize, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int, siginfo_t* info, void*) {
    if (info->si_addr != page || info->si_code != SEGV_ACCERR) _exit(1);
    mprotect(page, kSize, PROT_WRITE);
  };
  sigaction(SIGSEGV, &action, nullptr);
  InstallCrashHandler();
  for (int i = 0; i < 10000; ++i) {
    *static_cast<volatile char*>(page) = 1;
    mprotect(page, kSize, PROT_NONE);
  }
  _exit(0);
}

TEST(CrashDeathTest, AnEarlierHandlerMayRecover) {
  EXPECT_EXIT(FaultAndRecoverOften(), testing::ExitedWithCode(0), "recovered[^\n]*\n$");
}

// It repairs the first fault, and aborts on the second.
void FaultTwiceUnderAHandlerThatAborts() {
  static sigjmp_buf back;
  static bool is_first = true;
  std::signal(SIGSEGV, [](int) {
    if (std::exchange(is_first, false)) siglongjmp(back, 1);
    std::abort();
  });
  InstallCrashHandler();
  if (sigsetjmp(back, 1) == 0) CallsWriteToNull();
  Say("second\n");
  CallsWriteToNull();
}

TEST(CrashDeathTest, AnAbortInAnEarlierHandlerIsReportedAsItsFault) {
  EXPECT_EXIT(FaultTwiceUnderAHandlerThatAborts(), KilledBySignal(SIGABRT),
              "second\n\\*\\*\\* SIGSEGV at address 0x0 "
              "\\*\\*\\*\n(#[^\n]*\n|With[^\n]*\n|qemu[^\n]*\n)+$");
}

TEST(CrashDeathTest, AnAbortAfterAHandlerHasJumpedOutIsItsOwnCrash) {
  const auto recover_and_abort = [] {
    static sigjmp_buf back;
    std::signal(SIGSEGV, [](int) { siglongjmp(back, 1); });
    InstallCrashHandler();
    if (sigsetjmp(back, 1) == 0) WriteToNull();
    std::abort();
  };
  EXPECT_EXIT(recover_and_abort(), KilledBySignal(SIGABRT), "SIGSEGV.*SIGABRT");
}

// It leaves by a jump that restores no signal mask, and needs much stack.
[[noreturn]] void FaultAndJumpOutTwice() {
  static jmp_buf back;
  struct sigaction action = {};
  action.sa_flags = SA_NODEFER;
  action.sa_handler = [](int) {
    volatile char large[1 << 20];
    for (volatile char& c : large) c = 0;
    _longjmp(back, 1);
  };
  sigaction(SIGSEGV, &action, nullptr);
  InstallCrashHandler();
  if (_setjmp(back) == 0) WriteToNull();
  if (_setjmp(back) == 0) WriteToNull();
  _exit(0);
}

TEST(CrashDeathTest, AnEarlierHandlerKeepsItsFlagsAndItsRoom) {
  EXPECT_EXIT(FaultAndJumpOutTwice(), testing::ExitedWithCode(0), "");
  const auto once = [] {
    struct sigaction action = {};
    action.sa_handler = [](int) {};
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(SIGFPE, &action, nullptr);
    InstallCrashHandler();
    _exit(raise(SIGFPE));
  };
  EXPECT_EXIT(once(), testing::ExitedWithCode(0), "");
}

volatile int max_depth = -1;
TEST_NOINLINE void Overflow(int depth) {
  if (depth != max_depth) Overflow(depth + 1);
  Say("survived");
}

TEST(CrashDeathTest, AStackOverflow) {
  EXPECT_EXIT(Crash([] { Overflow(0); }), KilledBySignal(SIGSEGV), "SIGSEGV.*Overflow.*Overflow");
}

TEST(CrashDeathTest, AStackOverflowInAStaticDestructor) {
  const auto overflow_at_exit = [] {
    InstallCrashHandler();
    std::atexit([] { Overflow(0); });
    std::exit(0);
  };
  EXPECT_EXIT(overflow_at_exit(), KilledBySignal(SIGSEGV), "SIGSEGV.*Overflow");
}

// glibc finds the damage, and aborts, while it holds the arena's lock.
void FreeTwice() {
  void* volatile block = std::malloc(5000);
  void* volatile fence = std::malloc(5000);
  std::free(block);
  std::free(block);
  std::free(fence);
}

// musl faults on purpose, in code that has no unwind table.
#if defined(__linux__) && !defined(__GLIBC__)
constexpr int kSignalOfFreeTwice = SIGSEGV;
constexpr char kTraceOfFreeTwice[] = "SIGSEGV[^\n]*\n#0 [^\n]*\n(With|$)";
#else
constexpr int kSignalOfFreeTwice = SIGABRT;
constexpr const char* kTraceOfFreeTwice = kHasNames ? "SIGABRT.*FreeTwice" : "SIGABRT.*#0 ";
#endif

TEST(CrashDeathTest, InsideTheAllocator) {
  EXPECT_EXIT(Crash(FreeTwice), KilledBySignal(kSignalOfFreeTwice), kTraceOfFreeTwice);
}

#ifdef __linux__
// As a service's sandbox may.
void KillOnClone() {
  sock_filter rules[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 1),
                         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
                         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const sock_fprog filter = {std::size(rules), rules};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
    _exit(1);
}

TEST(CrashDeathTest, InASandboxThatForbidsNewProcesses) {
  if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, nullptr) != -1 || errno != EFAULT)
    GTEST_SKIP() << "there is no seccomp here";
  EXPECT_EXIT(Crash([] { KillOnClone(), CallsWriteToNull(); }), KilledBySignal(SIGSEGV),
              "With functions and lines:.*CallsWriteToNull");
  EXPECT_EXIT(Crash([] { KillOnClone(), FreeTwice(); }), KilledBySignal(kSignalOfFreeTwice),
              "SIG.*#0 ");
}
#endif

TEST(CrashDeathTest, BeingAskedToStopIsNoCrash) {
  EXPECT_EXIT(Crash([] { raise(SIGTERM); }), KilledBySignal(SIGTERM), kNothing);
}

}  // namespace enforce
