#ifndef ENFORCE_SRC_PLATFORM_THREAD_WORD_H_
#define ENFORCE_SRC_PLATFORM_THREAD_WORD_H_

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
    const Key key = key_.load(std::memory_order_acquire);
    return key == kNone ? 0 : Read(key);
  }

  // False if the system has no room for it.
  bool Set(std::uintptr_t word) {
    Key key = key_.load(std::memory_order_acquire);
    if (const Key made = key == kNone ? NewKey() : kNone; made != kNone) {
      key_.compare_exchange_strong(key, made) ? void(key = made) : DeleteKey(made);
    }
    return key != kNone && Write(key, word);
  }

 private:
  using Key = std::uintptr_t;  // One more than the system's.
  static constexpr Key kNone = 0;

  static Key NewKey() noexcept;
  static void DeleteKey(Key key) noexcept;
  static std::uintptr_t Read(Key key) noexcept;
  static bool Write(Key key, std::uintptr_t word) noexcept;

  std::atomic<Key> key_{kNone};
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_THREAD_WORD_H_
