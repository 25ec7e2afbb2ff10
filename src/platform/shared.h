// Two small tools for immutable objects that many threads read.

#ifndef ENFORCE_SRC_PLATFORM_SHARED_H_
#define ENFORCE_SRC_PLATFORM_SHARED_H_

#include <atomic>
#include <memory>
#include <new>

#include "src/platform/sanitizers.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

class RefCount {
 public:
  void Add() const { count_.fetch_add(1, std::memory_order_relaxed); }

  // Returns whether that was the last reference. A sole owner needs no atomic write.
  bool Remove() const {
    NoteRelease(&count_);
    const bool was_last = count_.load(std::memory_order_acquire) == 1 ||
                          count_.fetch_sub(1, std::memory_order_acq_rel) == 1;
    if (was_last) NoteAcquire(&count_);
    return was_last;
  }

 private:
  mutable std::atomic<int> count_{1};
};

// A value computed on first use, with no lock: threads that race each compute it, and one wins.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete LoadShared(value_); }

  // Null if no memory is left.
  template <class Compute>
  const T* Get(Compute compute) const {
    const T* value = LoadShared(value_);
    if (value != nullptr) return value;
    try {
      std::unique_ptr<const T> fresh(new T(compute()));
      return Publish(value_, value, fresh.get()) ? fresh.release() : value;
    } catch (const std::bad_alloc&) {
      return nullptr;
    }
  }

 private:
  mutable std::atomic<const T*> value_{nullptr};
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_SHARED_H_
