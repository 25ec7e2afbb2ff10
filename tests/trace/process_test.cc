// Traces in a process where other things go on: threads, plugins, `fork`, start-up and exit.

#include <dlfcn.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <iterator>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "enforce/absl_status.h"
#include "enforce/json.h"
#include "enforce/report.h"
#include "enforce/trace.h"
#include "tests/support/caught.h"

#ifdef TEST_HAS_UCONTEXT
#include <ucontext.h>
#endif

namespace enforce {
namespace {

namespace fs = std::filesystem;

// As a trace names it.
constexpr const char* kThisFile = kHasLines ? "process_test.cc:" : "process_test+0x";

#if defined(__linux__) && !defined(__GLIBC__)
constexpr bool kUnloads = false;  // musl
#else
constexpr bool kUnloads = true;
#endif

fs::path PluginPath(const std::string& name) {
  return fs::path(PLUGIN_DIR) / ("lib" + name + ".so");
}

// Repeats the loader's own lock, which ThreadSanitizer cannot see.
std::mutex loader_mutex;

class Plugin {
 public:
  explicit Plugin(const fs::path& path) {
    const std::lock_guard<std::mutex> lock(loader_mutex);
    handle_ = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    ENFORCE_NOT_NULL(handle_, dlerror());
  }
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  ~Plugin() {
    const std::lock_guard<std::mutex> lock(loader_mutex);
    dlclose(handle_);
  }

  // Its frame 1 is in the plugin.
  TEST_NOINLINE StackTrace Trace() const {
    thread_local StackTrace trace;
    reinterpret_cast<void (*)(void (*)())>(dlsym(handle_, "Call"))(
        [] { trace = StackTrace::Capture(); });
    return trace;
  }

 private:
  void* handle_ = nullptr;
};

// The first function of the trace that is in a plugin.
std::string PluginFunction(const StackTrace& trace) {
  for (const Frame& frame : trace.frames()) {
    if (frame.module != trace.frames()[0].module) return frame.function;
  }
  return "no frame is in a plugin";
}

// Runs `work` on `count` threads for as long as the object lives, and at least once.
class Background {
 public:
  Background(int count, const std::function<void()>& work) {
    for (int i = 0; i < count; ++i) {
      threads_.emplace_back([this, work] {
        do work();
        while (!done_);
      });
    }
  }
  ~Background() {
    done_ = true;
    for (std::thread& thread : threads_) thread.join();
  }

 private:
  std::atomic<bool> done_{false};
  std::vector<std::thread> threads_;
};

void RaiseAndRead() {
  EXPECT_THAT(Caught(DOING(ENFORCE_THROW())).trace().ToString(), HasSubstr(kThisFile));
}

// Each test runs in a process of its own, and so starts with cold caches.

TEST(Process, ManyThreadsBesideADlopenLoop) {
  const Background readers(6, RaiseAndRead);
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(PluginFunction(Plugin(PluginPath(i % 2 == 0 ? "alpha" : "omega")).Trace()),
              i % 2 == 0 ? "alpha" : "omega");
  }
}

class Fork : public testing::Test {
 protected:
  void SetUp() override {
    // In Clang 14, a child can inherit the allocator's lock from a thread that merely allocates.
    if (SANITIZED) GTEST_SKIP() << "a sanitizer's heap does not survive `fork`";
  }

  // Expects `work` to return true in each of `count` children, while other threads repeat it.
  static void ExpectInChildren(int count, const std::function<bool()>& work, int threads = 1) {
    const Background others(threads, work);
    for (int i = 0; i < count; ++i) {
      const pid_t child = fork();
      if (child == 0) {
        alarm(60);
        _exit(work() ? 0 : 1);
      }
      int status = -1;
      waitpid(child, &status, 0);
      ASSERT_EQ(status, 0) << "child " << i << (WTERMSIG(status) == SIGALRM ? " hung" : " failed");
    }
  }
};

bool ReadsItsOwnLine() {
  return StackTrace::Capture().frames().at(0).line == (kHasLines ? __LINE__ : 0);
}

TEST(Process, AChildOfALoneThreadReadsItsTrace) {
  EXPECT_EXIT(_exit(ReadsItsOwnLine() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST_F(Fork, WhileAnotherThreadRenders) { ExpectInChildren(300, ReadsItsOwnLine); }

// A handler that is registered once `fork` has begun is not run.
TEST_F(Fork, WhileAnotherThreadBeginsTheFirstRender) {
  static std::atomic<bool> forking{false};
  const auto let_it_begin = [] {
    forking = true;
    usleep(3000);
  };
  pthread_atfork(let_it_begin, nullptr, nullptr);
  ExpectInChildren(1, [] {
    while (!forking) std::this_thread::yield();
    return ReadsItsOwnLine();
  });
}

TEST_F(Fork, HandlersMayReadTraces) {
  const auto read = [] {
    if (!ReadsItsOwnLine()) std::abort();
  };
  pthread_atfork(read, read, read);
  ExpectInChildren(30, ReadsItsOwnLine);
}

TEST_F(Fork, WhileAnotherThreadCapturesInAPluginWithNoBuildId) {
  const Plugin plugin(PluginPath("alpha_no_id"));
  ExpectInChildren(1000, [&] { return !plugin.Trace().empty(); });
}

TEST_F(Fork, IsNotStarvedByManyThreads) {
  const Plugin plugin(PluginPath("alpha_no_id"));
  ExpectInChildren(5, [&] { return !plugin.Trace().empty() && ReadsItsOwnLine(); }, 48);
}

// It throws nothing: under some C++ runtimes, any throw takes a lock that a child inherits.
TEST_F(Fork, WhileAnotherThreadTurnsErrorsIntoStatuses) {
  const NotFoundError error("x");
  const auto converts = [&] { return absl::IsNotFound(ToStatus(error)); };
  ASSERT_TRUE(converts());
  ExpectInChildren(3000, converts);
}

TEST(Process, AnotherLibraryTakesThePlaceOfOne) {
  for (const std::string suffix : {"", "_no_id"}) {
    const StackTrace first = Plugin(PluginPath("alpha" + suffix)).Trace();
    const Plugin successor(PluginPath("omega" + suffix));
    const StackTrace second = successor.Trace();
    EXPECT_EQ(first.size(), second.size());
    EXPECT_EQ(PluginFunction(second), "omega");
    EXPECT_EQ(PluginFunction(first), !kUnloads || (suffix.empty() && kHasNames) ? "alpha" : "");
  }
}

TEST(Process, AShortageOfDescriptorsIsNotRemembered) {
  if (SANITIZED) GTEST_SKIP() << "a sanitizer needs descriptors of its own";
  rlimit limit = {};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit none = {0, limit.rlim_max};
  setrlimit(RLIMIT_NOFILE, &none);
  const std::string poor = StackTrace::Capture().ToString();
  setrlimit(RLIMIT_NOFILE, &limit);
  EXPECT_THAT(poor, HasSubstr("+0x"));
  EXPECT_THAT(StackTrace::Capture().ToString(), HasSubstr(kThisFile));
}

TEST(Process, TheFirstReadFitsASmallFiber) {
#ifdef TEST_HAS_UCONTEXT
  if (SANITIZED) GTEST_SKIP() << "a sanitizer enlarges every frame";
  static const Error error("text");
  static std::string text;
  std::vector<char> stack(1 << 20, 'x');
  ucontext_t caller;
  ucontext_t fiber;
  getcontext(&fiber);
  fiber.uc_stack = {stack.data(), 0, stack.size()};
  fiber.uc_link = &caller;
  makecontext(
      &fiber, [] { text = Report(error) + ToJson(error) + Report(Error("in the fiber")); }, 0);
  swapcontext(&caller, &fiber);
  EXPECT_THAT(text, HasSubstr(kHasLines ? "TestBody() at " : kThisFile));
  const auto deepest = std::find_if(stack.begin(), stack.end(), [](char c) { return c != 'x'; });
  EXPECT_LT(stack.end() - deepest, 32 << 10);
#else
  GTEST_SKIP() << "this C library has no makecontext";
#endif
}

TEST_F(Fork, NeitherItNorAFailingCheckWaitsForTheOther) {
  static std::mutex log;
  static std::atomic<bool> is_forking{false};
  pthread_atfork([] { is_forking = true, log.lock(); }, [] { log.unlock(); }, [] { log.unlock(); });
  std::unique_lock<std::mutex> lock(log);
  std::thread forker([] {
    if (fork() == 0) _exit(0);
    wait(nullptr);
  });
  while (!is_forking) std::this_thread::yield();
  EXPECT_FALSE(Caught(DOING(ENFORCE_THROW("text"))).trace().empty());
  lock.unlock();
  forker.join();
}

TEST(Process, ALibraryIsUpgradedOnDisk) {
  const fs::path path = testing::TempDir() + "enforce_plugin_" + std::to_string(getpid()) + ".so";
  for (const std::string suffix : {"", "_no_id"}) {
    fs::copy_file(PluginPath("alpha" + suffix), path);
    StackTrace stale;
    {
      const Plugin plugin(path);
      stale = plugin.Trace();
      fs::remove(path);
      fs::copy_file(PluginPath("omega" + suffix), path);
      EXPECT_EQ(PluginFunction(plugin.Trace()), "alpha");  // Its exported name is in memory.
    }
    const Plugin upgraded(path);
    EXPECT_EQ(upgraded.Trace().size(), stale.size());
    EXPECT_EQ(PluginFunction(upgraded.Trace()), "omega");
    EXPECT_EQ(PluginFunction(stale), kUnloads ? "" : "alpha");
    fs::remove(path);
  }
}

TEST(Process, ALibraryWasLoadedByARelativePath) {
  fs::current_path(PLUGIN_DIR);
  const Plugin plugin("./libalpha.so");
  fs::current_path("/");
  EXPECT_EQ(PluginFunction(plugin.Trace()), "alpha");
}

TEST(Process, MemoryAndDescriptorsLevelOff) {
  const auto churn = [](int threads) {
    std::thread running[4];
    for (int i = 0; i < threads; ++i) {
      std::thread& slot = running[i % 4];
      if (slot.joinable()) slot.join();
      slot = std::thread([i] {
        for (int j = 0; j < 500; ++j) Fails(DOING(ENFORCE_EQ(std::string("a"), "b", "%d", j)));
        Plugin(PluginPath(i % 2 == 0 ? "alpha" : "omega_no_id")).Trace().ToString();
      });
    }
    for (std::thread& thread : running) thread.join();
  };
  const auto descriptors = [] { return std::distance(fs::directory_iterator("/dev/fd"), {}); };
  churn(20);
  const auto descriptors_before = descriptors();
  const std::size_t bytes_before = HeapInUse();
  // A sanitizer has its own heap, which this cannot measure, and finds leaks by itself.
  churn(SANITIZED ? 20 : 2000);
  EXPECT_EQ(descriptors(), descriptors_before);
  EXPECT_LE(HeapInUse(), bytes_before + 32768);
}

TEST(Process, WhatIsKnownOfAPluginGoesWithItsLastTrace) {
  if (SANITIZED || !kUnloads || !kHasLines) GTEST_SKIP() << "nothing is freed that can be measured";
  const auto reload = [](int number) {
    const fs::path path = testing::TempDir() + "enforce_reloaded_" + std::to_string(getpid()) +
                          "_" + std::to_string(number);
    fs::copy_file(PluginPath("alpha"), path);
    const StackTrace trace = Plugin(path).Trace();
    EXPECT_NE(trace.frames()[1].line, 0);
    fs::remove(path);
  };
  reload(0);
  const std::size_t bytes_before = HeapInUse();
  for (int number = 1; number <= 100; ++number) reload(number);
  EXPECT_LE(HeapInUse(), bytes_before + 32768);  // Each one's path and build id stay.
}

TEST(Process, ACancelledThreadFinishesItsErrorFirst) {
  pthread_t thread;
  pthread_create(
      &thread, nullptr,
      [](void*) -> void* {
        pthread_cancel(pthread_self());
        SetBacktraceMode(BacktraceMode::kShow);
        return std::string_view(Error("x").what()).find("#0") != std::string_view::npos
                   ? nullptr
                   : PTHREAD_CANCELED;
      },
      nullptr);
  void* result = &thread;
  pthread_join(thread, &result);
  SetBacktraceMode(BacktraceMode::kCapture);
  EXPECT_EQ(result, nullptr);
}

}  // namespace
}  // namespace enforce
