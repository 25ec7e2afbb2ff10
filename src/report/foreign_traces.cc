#include "src/report/foreign_traces.h"

#include <pthread.h>

#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>

#include "enforce/error.h"
#include "src/trace/trace_data.h"

namespace enforce::internal {
namespace {

struct Entry {
  const void* object;
  Destructor destructor;
  StackTrace trace;
  Entry* next;
};

// Few exceptions are alive at once, so threads rarely meet in a bucket.
struct alignas(64) Bucket {
  // The link that points to the object's entry, or the null one at the end.
  Entry*& Find(const void* object) {
    Entry** link = &first;
    while (*link != nullptr && (*link)->object != object) link = &(*link)->next;
    return *link;
  }

  std::mutex mutex;
  Entry* first = nullptr;
};

constexpr int kBucketBits = 5;
Bucket buckets[1 << kBucketBits];

Bucket& BucketOf(const void* object) {
  return buckets[reinterpret_cast<std::uintptr_t>(object) * 0x9E3779B97F4A7C15 >>
                 (64 - kBucketBits)];
}

void ProtectFromFork() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] {
    const auto lock = [] {
      for (Bucket& bucket : buckets) bucket.mutex.lock();
    };
    const auto unlock = [] {
      for (Bucket& bucket : buckets) bucket.mutex.unlock();
    };
    pthread_atfork(lock, unlock, unlock);
  });
}

void DestroyAndForget(void* object) {
  Bucket& bucket = BucketOf(object);
  std::unique_lock<std::mutex> lock(bucket.mutex);
  Entry*& link = bucket.Find(object);
  Entry* const entry = link;
  link = entry->next;
  lock.unlock();
  if (entry->destructor != nullptr) entry->destructor(object);
  entry->~Entry();
  std::free(entry);
}

bool IsOurs([[maybe_unused]] void* object, [[maybe_unused]] const std::type_info* type) {
#ifdef __GLIBCXX__
  return typeid(Error).__do_catch(type, &object, 1);
#else
  return false;  // It only costs a second trace.
#endif
}

}  // namespace

Destructor RememberThrow(void* object, const std::type_info* type, Destructor destructor,
                         const void* return_address) noexcept {
  if (GetBacktraceMode() == BacktraceMode::kOff || IsOurs(object, type)) return destructor;
  void* const memory = std::malloc(sizeof(Entry));
  if (memory == nullptr) return destructor;
  auto* const entry =
      new (memory) Entry{object, destructor, TraceData::Capture(return_address), nullptr};
  ProtectFromFork();
  Bucket& bucket = BucketOf(object);
  const std::lock_guard<std::mutex> lock(bucket.mutex);
  entry->next = bucket.first;
  bucket.first = entry;
  return DestroyAndForget;
}

StackTrace FindForeignTrace(const void* object) noexcept {
  ProtectFromFork();
  Bucket& bucket = BucketOf(object);
  const std::lock_guard<std::mutex> lock(bucket.mutex);
  const Entry* const entry = bucket.Find(object);
  return entry != nullptr ? entry->trace : StackTrace();
}

}  // namespace enforce::internal
