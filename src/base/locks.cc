#include "src/base/locks.h"

#include <pthread.h>

#include <mutex>
#include <utility>

namespace enforce::internal {

ForkGate loading_libdw;
std::mutex symbols_mutex;
ForkGate listing_modules;
std::mutex payloads_mutex;
PaddedMutex foreign_trace_mutexes[1 << kForeignTraceBucketBits];

// Where the loader merges the locks of two copies of the library, it merges this too.
bool fork_handlers_registered = false;

namespace {

void TakeAll() {
  loading_libdw.Close();
  symbols_mutex.lock();
  listing_modules.Close();
  payloads_mutex.lock();
  for (std::mutex& mutex : foreign_trace_mutexes) mutex.lock();
}

template <void (ForkGate::*Open)()>
void ReleaseAll() {
  for (std::mutex& mutex : foreign_trace_mutexes) mutex.unlock();
  payloads_mutex.unlock();
  (listing_modules.*Open)();
  symbols_mutex.unlock();
  (loading_libdw.*Open)();
}

// Not on first use: a `fork` that has begun skips the handlers that are registered meanwhile.
// Early, so that the program's own handlers run outside ours, and may raise errors.
__attribute__((constructor(101))) void RegisterForkHandlers() {
  if (std::exchange(fork_handlers_registered, true)) return;
  pthread_atfork(TakeAll, ReleaseAll<&ForkGate::OpenInParent>, ReleaseAll<&ForkGate::OpenInChild>);
}

}  // namespace
}  // namespace enforce::internal
