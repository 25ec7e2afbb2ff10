// The locks that `fork` waits for, so that a child inherits none that is held and nothing half
// done. A thread that holds one may take only those that are declared after it.

#ifndef ENFORCE_SRC_BASE_LOCKS_H_
#define ENFORCE_SRC_BASE_LOCKS_H_

#include <pthread.h>

#include <mutex>

namespace enforce::internal {

// Keeps `fork` out of calls to the loader. Threads do not wait for each other here, because one of
// them may hold the loader's lock already.
class ForkGate {
 public:
  class Pass {
   public:
    // This fails on the thread that is forking, which needs no pass.
    explicit Pass(ForkGate& gate) : gate_(gate), held_(pthread_rwlock_rdlock(&gate.lock_) == 0) {}
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() {
      if (held_) pthread_rwlock_unlock(&gate_.lock_);
    }

   private:
    ForkGate& gate_;
    bool held_;
  };

  void Close() { pthread_rwlock_wrlock(&lock_); }
  void OpenInParent() { pthread_rwlock_unlock(&lock_); }
  void OpenInChild() { lock_ = PTHREAD_RWLOCK_INITIALIZER; }  // Its owner's thread id is gone.

 private:
  pthread_rwlock_t lock_ = PTHREAD_RWLOCK_INITIALIZER;
};

struct alignas(64) PaddedMutex : std::mutex {};

inline constexpr int kForeignTraceBucketBits = 5;

extern ForkGate loading_libdw;
extern std::mutex symbols_mutex;
extern ForkGate listing_modules;  // glibc leaves `dl_iterate_phdr` locked in a child.
extern std::mutex payloads_mutex;
extern PaddedMutex foreign_trace_mutexes[1 << kForeignTraceBucketBits];  // Any throw takes one.

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_BASE_LOCKS_H_
