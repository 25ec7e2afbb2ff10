#include <windows.h>

#include <cstdio>
#include <cstdlib>

#include "enforce/report.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

constexpr int kAborted = 3;

auto EndedBy(DWORD exception) { return testing::ExitedWithCode(static_cast<int>(exception)); }

void Say(const char* text) {
  std::fputs(text, stderr);
  std::fflush(stderr);
}

// It stands in for the system's dialog, and for Wine's debugger.
LONG WINAPI EndQuietly(EXCEPTION_POINTERS* /*fault*/) {
  Say("earlier filter");
  return EXCEPTION_EXECUTE_HANDLER;
}

// A thread has no handler of GoogleTest's above it.
void OnAThread(void (*body)()) {
  InstallCrashHandler();
  const LPTHREAD_START_ROUTINE start = [](void* erased) -> DWORD {
    InstallCrashHandler();
    reinterpret_cast<void (*)()>(erased)();
    return 0;
  };
  WaitForSingleObject(CreateThread(nullptr, 1 << 20, start, reinterpret_cast<void*>(body),
                                   STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr),
                      INFINITE);
}

void Crash(void (*body)()) {
  SetUnhandledExceptionFilter(EndQuietly);
  OnAThread(body);
}

TEST(CrashDeathTest, AnUncaughtException) {
  EXPECT_EXIT(
      OnAThread([] { ENFORCE_LT(2, 1, errors::NotFound("gone")); }),
      testing::ExitedWithCode(kAborted),
      ContainsPattern("^Uncaught NotFoundError: gone.*received 2 >= 1.*#0 .*crash_test.cc"));
}

TEST_NOINLINE void WriteToNull() {
  volatile int* volatile pointer = nullptr;
  *pointer = 1;
}
TEST_NOINLINE void CallsWriteToNull() {
  WriteToNull();
  Say("survived");
}

TEST(CrashDeathTest, AddressesComeFirstAndThenLinesAndThenTheEarlierFilter) {
  EXPECT_EXIT(
      Crash(CallsWriteToNull), EndedBy(EXCEPTION_ACCESS_VIOLATION),
      ContainsPattern("^\\*\\*\\* EXCEPTION_ACCESS_VIOLATION at address 0x0 \\*\\*\\*\n#0 \\?\\? "
                      "in [^\n]*crash_test.exe\\+0x"
                      ".*With functions and lines:\n#0 [^\n]*WriteToNull[^\n]* at "
                      "[^\n]*crash_test.cc:[0-9:]+\n#1 [^\n]*CallsWriteToNull.*earlier filter"));
}

void (*volatile no_function)() = nullptr;
TEST_NOINLINE void CallsNull() {
  no_function();
  Say("survived");
}

TEST(CrashDeathTest, ACallThroughNullShowsItsCaller) {
  EXPECT_EXIT(Crash(CallsNull), EndedBy(EXCEPTION_ACCESS_VIOLATION),
              ContainsPattern("on calling 0x0.*\n#0 [^\n]*CallsNull"));
}

volatile int max_depth = -1;
TEST_NOINLINE void Overflow(int depth) {
  if (depth != max_depth) Overflow(depth + 1);
  Say("survived");
}

TEST(CrashDeathTest, AStackOverflow) {
  if (GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr)
    GTEST_SKIP() << "Wine 8 ends such a thread without calling any filter";
  EXPECT_EXIT(Crash([] { Overflow(0); }), EndedBy(EXCEPTION_STACK_OVERFLOW),
              testing::AllOf(StartsWith("*** EXCEPTION_STACK_OVERFLOW"), HasSubstr("Overflow")));
}

TEST_NOINLINE void CallsAbort() { std::abort(); }

TEST(CrashDeathTest, Abort) {
  EXPECT_EXIT(Crash(CallsAbort), testing::ExitedWithCode(kAborted),
              ContainsPattern("SIGABRT.*CallsAbort"));
}

TEST(CrashDeathTest, WhileTheHeapIsLocked) {
  EXPECT_EXIT(Crash([] { HeapLock(GetProcessHeap()), WriteToNull(); }),
              EndedBy(EXCEPTION_ACCESS_VIOLATION),
              ContainsPattern("#0 \\?\\? in [^\n]*crash_test.exe\\+0x"));
}

void FaultAndRecoverOften() {
  static void* const page = VirtualAlloc(nullptr, 1, MEM_COMMIT, PAGE_NOACCESS);
  static DWORD ignored = 0;
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG {
    VirtualProtect(page, 1, PAGE_READWRITE, &ignored);
    return EXCEPTION_CONTINUE_EXECUTION;
  });
  OnAThread([] {
    for (int i = 0; i < 1000; ++i) {
      *static_cast<volatile char*>(page) = 1;
      VirtualProtect(page, 1, PAGE_NOACCESS, &ignored);
    }
  });
  std::_Exit(0);
}

TEST(CrashDeathTest, AnEarlierFilterMayRecover) {
  EXPECT_EXIT(FaultAndRecoverOften(), testing::ExitedWithCode(0),
              EndsWith("from that EXCEPTION_ACCESS_VIOLATION ***\n"));
}

}  // namespace
}  // namespace enforce
