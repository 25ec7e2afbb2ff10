#include "src/report/foreign_traces.h"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

#include "enforce/exception.h"
#include "enforce/internal/core/other_classes.h"
#include "src/core/fail.h"
#include "src/platform/fork.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Entry {
  const void* object;
  Destructor destructor;
  Error surroundings;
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

  ProcessLock mutex;  // The list is whole at every moment, so a forked child can go on with it.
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
  const std::lock_guard<ProcessLock> lock(bucket.mutex);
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
  if ((GetBacktraceMode() == BacktraceMode::kOff && !MayHaveScopes()) ||
      IsCaughtAs<Error>(object, *type) || IsCaughtAs<Carrier>(object, *type))
    return destructor;
  void* const memory = std::malloc(sizeof(Entry));
  if (memory == nullptr) return destructor;
  auto* const entry =
      new (memory) Entry{object, destructor, CaptureSurroundings(return_address), nullptr};
  Bucket& bucket = BucketOf(object);
  const std::lock_guard<ProcessLock> lock(bucket.mutex);
  entry->next = bucket.first;
  std::atomic_signal_fence(std::memory_order_release);
  bucket.first = entry;
  return DestroyAndForget;
}

Error SurroundingsOf(const std::exception& exception) noexcept {
  if (const Error* const error = ErrorIn(exception)) return *error;
  const void* const object = dynamic_cast<const void*>(&exception);
  Bucket& bucket = BucketOf(object);
  const std::lock_guard<ProcessLock> lock(bucket.mutex);
  const Entry* const entry = bucket.Find(object);
  return entry != nullptr ? entry->surroundings : Error(ErrorState{});
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
