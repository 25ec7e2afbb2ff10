// Links `enforce::foreign_traces`.

#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <stdexcept>
#include <thread>
#include <vector>

#include "enforce/report.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

using ::testing::KilledBySignal;

__attribute__((noinline)) int ReadPastTheEnd(const std::vector<int>& numbers) {
  return numbers.at(3) + 1;
}

TEST(ForeignTraces, AreKeptUntilTheExceptionDies) {
  std::future<int> result = std::async(std::launch::async, ReadPastTheEnd, std::vector<int>());
  try {
    result.get();
    FAIL();
  } catch (const std::out_of_range& error) {
    EXPECT_THAT(Report(error), testing::AllOf(StartsWith("std::out_of_range: vector"),
                                              HasSubstr("ReadPastTheEnd")));
    EXPECT_TRUE(TraceOf(std::out_of_range(error)).empty());
  }
  const std::size_t before = mallinfo2().uordblks;
  for (int i = 0; i < 10000; ++i) EXPECT_THROW(ReadPastTheEnd({}), std::out_of_range);
  EXPECT_LT(mallinfo2().uordblks, before + 10000);
}

// A thread has no handler of GoogleTest's above it.
void Crash(void (*body)()) {
  InstallCrashHandler();
  std::thread([body] {
    InstallCrashHandler();
    body();
  }).join();
}

void Say(const char* text) { std::fputs(text, stderr); }

__attribute__((noinline)) void ThrowAnInt() { throw 7; }  // NOLINT

TEST(CrashDeathTest, AnUncaughtExceptionOfAnyType) {
  EXPECT_EXIT(Crash([] { ENFORCE_LT(2, 1, errors::NotFound("gone")); }), KilledBySignal(SIGABRT),
              "^Uncaught NotFoundError: gone.*received 2 >= 1.*#0 .*crash_test.cc");
  EXPECT_EXIT(Crash(ThrowAnInt), KilledBySignal(SIGABRT),
              "^Uncaught an exception of type int.*ThrowAnInt");
}

__attribute__((noinline)) void WriteToNull() {
  volatile int* volatile pointer = nullptr;
  *pointer = 1;
}
__attribute__((noinline)) void CallsWriteToNull() {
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

volatile int max_depth = -1;
__attribute__((noinline)) void Overflow(int depth) {
  if (depth != max_depth) Overflow(depth + 1);
  Say("survived");
}

TEST(CrashDeathTest, AStackOverflow) {
  EXPECT_EXIT(Crash([] { Overflow(0); }), KilledBySignal(SIGSEGV), "SIGSEGV.*Overflow.*Overflow");
}

// glibc finds the damage, and aborts, while it holds the arena's lock.
void FreeTwice() {
  void* volatile block = std::malloc(5000);
  void* volatile fence = std::malloc(5000);
  std::free(block);
  std::free(block);
  std::free(fence);
}

TEST(CrashDeathTest, InsideTheAllocator) {
  EXPECT_EXIT(Crash(FreeTwice), KilledBySignal(SIGABRT), "SIGABRT.*FreeTwice");
}

TEST(CrashDeathTest, BeingAskedToStopIsNoCrash) {
  EXPECT_EXIT(Crash([] { raise(SIGTERM); }), KilledBySignal(SIGTERM), "^$");
}

}  // namespace
}  // namespace enforce
