#include "src/platform/fork.h"

#include <pthread.h>
#include <unistd.h>

#include <chrono>

#include "src/platform/wait.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<int> this_process{0};
std::atomic<int> forks{0};  // That have begun.
std::atomic<pthread_t> forking_thread{};
std::atomic<Clock::time_point> fork_began{Clock::time_point()};
std::atomic<int> loader_calls{0};

// Not on first use: a `fork` that has begun skips the handlers that are registered meanwhile.
__attribute__((constructor(101))) void RegisterForkHandlers() {
  NoteNewProcess();
  pthread_atfork(
      [] {
        forking_thread = pthread_self();
        fork_began = Clock::now();
        ++forks;
        WaitBrieflyFor([] { return loader_calls == 0; });
      },
      [] { --forks; }, NoteNewProcess);
}

}  // namespace

// Other libraries' handlers for `fork` may run in the child before ours, and raise errors.
int ThisProcess() { return forks != 0 || this_process == 0 ? getpid() : this_process.load(); }

LoaderPass::LoaderPass() {
  const auto take = [&] {
    ++loader_calls;
    granted_ = forks == 0 || pthread_equal(forking_thread, pthread_self()) != 0;
    if (!granted_) --loader_calls;
    return granted_;
  };
  // A `fork` that takes longer may be waiting for a lock that this thread holds.
  constexpr std::chrono::milliseconds kUsualFork(100);
  if (!take()) WaitBrieflyFor(take, fork_began.load() + kUsualFork - Clock::now());
}

LoaderPass::~LoaderPass() {
  if (granted_) --loader_calls;
}

void NoteNewProcess() {
  this_process = getpid();
  forks = loader_calls = 0;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
