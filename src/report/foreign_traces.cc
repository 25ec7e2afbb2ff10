#include "src/report/foreign_traces.h"

#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

#include "enforce/exception.h"
#include "src/platform/fork_gate.h"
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

Entry* Remove(const void* object) {
  Bucket& bucket = BucketOf(object);
  const GatedLock lock(inner_gate, bucket.mutex);
  Entry*& link = bucket.Find(object);
  return std::exchange(link, link->next);
}

void DestroyAndForget(void* object) {
  Entry* const entry = Remove(object);
  if (entry->destructor != nullptr) entry->destructor(object);
  entry->~Entry();
  std::free(entry);
}

}  // namespace

Destructor RememberThrow(void* object, const std::type_info* type, Destructor destructor,
                         const void* return_address) noexcept {
  if (GetBacktraceMode() == BacktraceMode::kOff || IsCaughtAs<Error>(object, *type))
    return destructor;
  void* const memory = std::malloc(sizeof(Entry));
  if (memory == nullptr) return destructor;
  auto* const entry =
      new (memory) Entry{object, destructor, TraceData::Capture(return_address), nullptr};
  Bucket& bucket = BucketOf(object);
  const GatedLock lock(inner_gate, bucket.mutex);
  entry->next = bucket.first;
  bucket.first = entry;
  return DestroyAndForget;
}

StackTrace FindForeignTrace(const void* object) noexcept {
  Bucket& bucket = BucketOf(object);
  const GatedLock lock(inner_gate, bucket.mutex);
  const Entry* const entry = bucket.Find(object);
  return entry != nullptr ? entry->trace : StackTrace();
}

}  // namespace enforce::internal
