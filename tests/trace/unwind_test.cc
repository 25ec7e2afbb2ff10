// Holds the cached unwinder against the C++ runtime's.

#include "src/trace/unwind/unwind.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "enforce/trace.h"
#include "tests/support/caught.h"

#ifdef _WIN32
#include <malloc.h>
#else
#include <alloca.h>
#endif
#ifdef TEST_HAS_UCONTEXT
#include <ucontext.h>
#endif

#ifdef _LIBCPP_VERSION
#include <unwind.h>
#endif

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

thread_local bool cache_sufficed = false;
thread_local int comparisons = 0;

TEST_NOINLINE void CompareUnwinders() {
  const StackTrace trace = StackTrace::Capture();
  Stack cached;
  cache_sufficed = UnwindWithCache(cached);
  Stack runtime;
  UnwindAddresses(runtime);
  std::vector<std::uintptr_t> expected;
  expected.reserve(runtime.size);
  for (std::size_t i = 0; i < runtime.size; ++i)
    expected.push_back(runtime.addresses[i] & ~kInterrupted);
  // The two were called from different places in this function.
  expected.erase(expected.begin(),
                 std::find(expected.begin(), expected.end(),
                           reinterpret_cast<std::uintptr_t>(ENFORCE_INTERNAL_RETURN_ADDRESS)));
  expected.resize(std::min(expected.size(), StackTrace::kMaxDepth - 1));
  std::vector<std::uintptr_t> actual;
  for (std::size_t i = 1; i < trace.size(); ++i) actual.push_back(trace.address(i));
  EXPECT_THAT(actual, Not(IsEmpty()));
#ifdef _LIBCPP_VERSION  // LLVM's unwinder leaves out a last frame that has no table.
  if (actual.size() == expected.size() + 1 &&
      _Unwind_FindEnclosingFunction(reinterpret_cast<void*>(actual.back() - 1)) == nullptr)
    actual.pop_back();
#endif
  EXPECT_EQ(actual, expected);
  ++comparisons;
}

// A chain of calls through functions with different frames, as a seed chooses.
struct Chain {
  void Next();

  std::mt19937 random;
  int remaining;
  std::size_t shapes;
};

template <std::size_t kBytes>
TEST_NOINLINE void Fixed(Chain& chain) {
  char local[kBytes];
  Escape(local);
  chain.Next();
  Escape(local);
}

TEST_NOINLINE void Dynamic(Chain& chain) {
  void* const local = alloca(1 + chain.random() % 999);
  Escape(local);
  chain.Next();
  Escape(local);
}

TEST_NOINLINE void SavesRegisters(Chain& chain) {
  const auto a = chain.random();
  const auto b = chain.random();
  const auto c = chain.random();
  const auto d = chain.random();
  const auto e = chain.random();
  if (a % 3 == 0) return chain.Next();
  chain.Next();
  for (const auto kept : {a, b, c, d, e})
    Escape(reinterpret_cast<void*>(static_cast<std::uintptr_t>(kept)));
}

TEST_NOINLINE void HasCleanup(Chain& chain) {
  std::string text(chain.random() % 99, 'x');
  Escape(&text);
  chain.Next();
}

TEST_NOINLINE void OverAligned(Chain& chain) {
  alignas(256) char local[256];
  Escape(local);
  chain.Next();
  Escape(local);
}

// GCC describes this frame with an expression.
TEST_NOINLINE void OverAlignedAndDynamic(Chain& chain) {
  alignas(256) char local[256];
  Escape(alloca(1 + chain.random() % 99));
  Escape(local);
  chain.Next();
  Escape(local);
}

constexpr std::array kShapes = {Fixed<1>,     Fixed<120>,  Fixed<5000>,
                                Fixed<70000>, Dynamic,     SavesRegisters,
                                HasCleanup,   OverAligned, OverAlignedAndDynamic};

void Chain::Next() {
  if (remaining-- == 0) return CompareUnwinders();
  kShapes.at(random() % shapes)(*this);
}

#ifdef TEST_LACKS_CACHED_UNWINDER
constexpr bool kHasCache = false;
#else
constexpr bool kHasCache = true;
#endif

void RunChains(unsigned first_seed, unsigned count) {
  for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
    const bool ordinary = seed % 4 != 0;
    Chain{std::mt19937(seed), static_cast<int>(seed % 60), kShapes.size() - (ordinary ? 2 : 0)}
        .Next();
    if (ordinary) {
      ASSERT_EQ(cache_sufficed, kHasCache) << "seed " << seed;
    }
  }
}

TEST(Unwind, GeneratedChainsOnManyThreads) {
  std::vector<std::thread> threads;
  threads.reserve(8);
  for (unsigned i = 0; i < 8; ++i) threads.emplace_back(RunChains, 1000 * i, 300);
  for (std::thread& thread : threads) thread.join();
  RunChains(10000, 300);
}

TEST(Unwind, ThroughRealLibraries) {
  comparisons = 0;
  std::array<int, 9> numbers = {};
  std::qsort(numbers.data(), numbers.size(), sizeof(int), [](const void*, const void*) {
    CompareUnwinders();
    return 1;
  });
  std::once_flag once;
  std::call_once(once, CompareUnwinders);
  struct Spy : std::streambuf {
    int_type overflow(int_type c) override {
      CompareUnwinders();
      return c;
    }
  } spy;
  std::ostream(&spy) << 1.5;
  EXPECT_GT(comparisons, 10);
}

#ifndef _WIN32
TEST(Unwind, ThroughASignalFrameOnItsOwnStack) {
  comparisons = 0;
  std::vector<char> memory(1 << 18);
  stack_t stack = {};
  stack.ss_sp = memory.data();
  stack.ss_size = memory.size();
  stack_t previous;
  ASSERT_EQ(sigaltstack(&stack, &previous), 0);
  struct sigaction action = {};
  action.sa_handler = [](int) { CompareUnwinders(); };
  action.sa_flags = SA_ONSTACK;
  sigaction(SIGUSR1, &action, nullptr);
  raise(SIGUSR1);
  sigaltstack(&previous, nullptr);
  EXPECT_EQ(comparisons, 1);
}
#else
TEST(Unwind, ThroughASignalFrame) { GTEST_SKIP() << "Windows has no signal frames"; }
#endif

#ifdef TEST_HAS_UCONTEXT
TEST(Unwind, OnAFibersStack) {
  comparisons = 0;
  std::vector<char> memory(1 << 18);
  ucontext_t caller;
  ucontext_t fiber;
  getcontext(&fiber);
  fiber.uc_stack = {memory.data(), 0, memory.size()};
  fiber.uc_link = &caller;
  makecontext(&fiber, CompareUnwinders, 0);
  swapcontext(&caller, &fiber);
  EXPECT_EQ(comparisons, 1);
}
#else
TEST(Unwind, OnAFibersStack) { GTEST_SKIP() << "this C library has no makecontext"; }
#endif

#if defined(__x86_64__) && defined(__ELF__)
extern "C" void CallWithNoUnwindTable(void (*function)());
asm(R"(
  .pushsection .text
CallWithNoUnwindTable:
  push %rax
  call *%rdi
  pop %rax
  ret
  .popsection
)");

TEST(Unwind, StopsAtCodeWithNoUnwindTable) {
  CallWithNoUnwindTable(CompareUnwinders);
  EXPECT_EQ(cache_sufficed, kHasCache);
}
#endif

TEST_NOINLINE StackTrace Recurse(int depth) {
  if (depth == 0) CompareUnwinders();
  StackTrace trace = depth == 0 ? StackTrace::Capture() : Recurse(depth - 1);
  Escape(&trace);
  return trace;
}

TEST(Unwind, ADeepStackIsCutWithAMark) {
  EXPECT_FALSE(Recurse(200).truncated());
  const StackTrace trace = Recurse(5000);
  EXPECT_TRUE(trace.truncated());
  EXPECT_EQ(trace.size(), StackTrace::kMaxDepth);
  EXPECT_THAT(trace.ToString(), EndsWith("\n... (cut after 256 frames)\n"));
}

}  // namespace
}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
