#ifndef ENFORCE_SRC_PLATFORM_THREAD_WORD_H_
#define ENFORCE_SRC_PLATFORM_THREAD_WORD_H_

#include <pthread.h>

#include <atomic>
#include <cstdint>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// One word for each thread, which starts as 0. Unlike a `thread_local` in a plugin, whose first use
// ends the process if no memory is left, it is safe on the failure path. Make it a global.
class ThreadWord {
 public:
  std::uintptr_t Get() const {
    const std::uintptr_t key = key_.load(std::memory_order_acquire);
    return key == kNone ? 0
                        : reinterpret_cast<std::uintptr_t>(
                              pthread_getspecific(static_cast<pthread_key_t>(key - 1)));
  }

  // False if the system has no room for it.
  bool Set(std::uintptr_t word) {
    std::uintptr_t key = key_.load(std::memory_order_acquire);
    if (pthread_key_t made = 0; key == kNone && pthread_key_create(&made, nullptr) == 0) {
      if (key_.compare_exchange_strong(key, made + std::uintptr_t{1})) {
        key = made + std::uintptr_t{1};
      } else {
        pthread_key_delete(made);
      }
    }
    return key != kNone && pthread_setspecific(static_cast<pthread_key_t>(key - 1),
                                               reinterpret_cast<void*>(word)) == 0;
  }

 private:
  static constexpr std::uintptr_t kNone = 0;

  std::atomic<std::uintptr_t> key_{kNone};  // One more than the key.
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_THREAD_WORD_H_
