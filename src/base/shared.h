// Two small tools for immutable objects that many threads read.

#ifndef ENFORCE_SRC_BASE_SHARED_H_
#define ENFORCE_SRC_BASE_SHARED_H_

#include <atomic>
#include <memory>
#include <new>

namespace enforce::internal {

class RefCount {
 public:
  void Add() const { count_.fetch_add(1, std::memory_order_relaxed); }

  // Returns whether that was the last reference. A sole owner needs no atomic write.
  bool Remove() const {
    return count_.load(std::memory_order_acquire) == 1 ||
           count_.fetch_sub(1, std::memory_order_acq_rel) == 1;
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
  ~Lazy() { delete value_.load(std::memory_order_acquire); }

  // Null if no memory is left.
  template <class Compute>
  const T* Get(Compute compute) const {
    const T* value = value_.load(std::memory_order_acquire);
    if (value != nullptr) return value;
    try {
      std::unique_ptr<const T> fresh(new T(compute()));
      const bool won =
          value_.compare_exchange_strong(value, fresh.get(), std::memory_order_acq_rel);
      return won ? fresh.release() : value;
    } catch (const std::bad_alloc&) {
      return nullptr;
    }
  }

 private:
  mutable std::atomic<const T*> value_{nullptr};
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_BASE_SHARED_H_
