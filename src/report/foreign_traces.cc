#include "src/report/foreign_traces.h"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

#include "enforce/error.h"
#include "src/base/locks.h"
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
struct alignas(64) List {
  Entry* first = nullptr;
};
List lists[1 << kForeignTraceBucketBits];

// Holds the lock of an object's bucket.
class Bucket {
 public:
  explicit Bucket(const void* object)
      : object_(object),
        index_(reinterpret_cast<std::uintptr_t>(object) * 0x9E3779B97F4A7C15 >>
               (64 - kForeignTraceBucketBits)),
        lock_(foreign_trace_mutexes[index_]) {}

  void Add(Entry* entry) { entry->next = std::exchange(lists[index_].first, entry); }

  // The link that points to the object's entry, or the null one at the end.
  Entry*& Find() {
    Entry** link = &lists[index_].first;
    while (*link != nullptr && (*link)->object != object_) link = &(*link)->next;
    return *link;
  }

  Entry* Remove() {
    Entry*& link = Find();
    return std::exchange(link, link->next);
  }

 private:
  const void* object_;
  std::size_t index_;
  std::lock_guard<std::mutex> lock_;
};

void DestroyAndForget(void* object) {
  Entry* const entry = Bucket(object).Remove();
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
  Bucket(object).Add(entry);
  return DestroyAndForget;
}

StackTrace FindForeignTrace(const void* object) noexcept {
  Bucket bucket(object);
  const Entry* const entry = bucket.Find();
  return entry != nullptr ? entry->trace : StackTrace();
}

}  // namespace enforce::internal
