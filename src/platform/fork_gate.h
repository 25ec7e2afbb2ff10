// Keeps `fork` and the library's critical sections apart, so that a child inherits no lock that is
// held and nothing half done.

#ifndef ENFORCE_SRC_PLATFORM_FORK_GATE_H_
#define ENFORCE_SRC_PLATFORM_FORK_GATE_H_

#include <pthread.h>

#include <atomic>
#include <mutex>

namespace enforce::internal {

// `fork` waits for the threads that are inside, and others wait for `fork`. It is no rwlock, which
// would either starve `fork` or deadlock with it, and which a child cannot unlock.
class ForkGate {
 public:
  class Pass {
   public:
    explicit Pass(ForkGate& gate) : gate_(gate) { gate.Enter(); }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() { --gate_.inside_; }

   private:
    ForkGate& gate_;
  };

  void Close();
  void OpenInParent();
  void OpenInChild() { forks_ = inside_ = 0; }

 private:
  void Enter();

  std::atomic<int> inside_{0};
  std::atomic<int> forks_{0};
  std::atomic<pthread_t> forking_thread_{};
};

// A thread inside the outer gate may enter the inner one, but neither gate twice.
extern ForkGate outer_gate;
extern ForkGate inner_gate;

class GatedLock {
 public:
  GatedLock(ForkGate& gate, std::mutex& mutex) : pass_(gate), lock_(mutex) {}

 private:
  ForkGate::Pass pass_;
  std::lock_guard<std::mutex> lock_;
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_PLATFORM_FORK_GATE_H_
