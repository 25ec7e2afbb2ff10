#include "src/platform/fork.h"

#include <pthread.h>
#include <unistd.h>

#include "src/platform/sanitizers.h"
#include "src/platform/wait.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

std::atomic<int> this_process{0};
std::atomic<int> forks{0};  // That have begun.
std::atomic<pthread_t> forking_thread{};
std::atomic<int> loader_calls{0};

// Other libraries' handlers for `fork` may run in the child before ours, and raise errors.
int ThisProcess() { return forks != 0 || this_process == 0 ? getpid() : this_process.load(); }

// Not on first use: a `fork` that has begun skips the handlers that are registered meanwhile.
__attribute__((constructor(101))) void RegisterForkHandlers() {
  NoteNewProcess();
  pthread_atfork(
      [] {
        forking_thread = pthread_self();
        ++forks;
        WaitBrieflyFor([] { return loader_calls == 0; });
      },
      [] { --forks; }, NoteNewProcess);
}

}  // namespace

bool ProcessLock::lock() {
  constexpr int kSpins = 100;
  for (int tries = 0;; ++tries) {
    const int ours = ThisProcess();
    int holder = process_.load(std::memory_order_relaxed);
    if (holder != ours && Publish(process_, holder, ours)) return holder != 0;
    if (tries >= kSpins) Nap();
  }
}

void ProcessLock::unlock() {
  NoteRelease(&process_);
  process_.store(0, std::memory_order_release);
}

LoaderPass::LoaderPass() {
  ++loader_calls;
  granted_ = forks == 0 || pthread_equal(forking_thread, pthread_self()) != 0;
}

LoaderPass::~LoaderPass() { --loader_calls; }

void NoteNewProcess() {
  this_process = getpid();
  forks = loader_calls = 0;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
