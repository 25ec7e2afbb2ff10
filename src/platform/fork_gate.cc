#include "src/platform/fork_gate.h"

#include <pthread.h>

#include "src/platform/wait.h"

namespace enforce::internal {

ForkGate outer_gate;
ForkGate inner_gate;

void ForkGate::Close() {
  forking_thread_ = pthread_self();
  ++forks_;
  while (inside_ != 0) Nap();
}

void ForkGate::OpenInParent() {
  forking_thread_ = pthread_t{};
  --forks_;
}

void ForkGate::Enter() {
  // Other libraries' handlers for `fork` may raise errors.
  const auto is_open = [&] { return forks_ == 0 || forking_thread_ == pthread_self(); };
  for (++inside_; !is_open();) {
    --inside_;
    const bool opened = WaitBrieflyFor(is_open);
    ++inside_;
    if (!opened) return;
  }
}

namespace {

// Not on first use: a `fork` that has begun skips the handlers that are registered meanwhile.
__attribute__((constructor(101))) void RegisterForkHandlers() {
  pthread_atfork(
      [] {
        outer_gate.Close();
        inner_gate.Close();
      },
      [] {
        inner_gate.OpenInParent();
        outer_gate.OpenInParent();
      },
      [] {
        inner_gate.OpenInChild();
        outer_gate.OpenInChild();
      });
}

}  // namespace
}  // namespace enforce::internal
