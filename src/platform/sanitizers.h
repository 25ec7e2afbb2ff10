// What the library tells a program's sanitizers, and asks them. It need not be built with them.

#ifndef ENFORCE_SRC_PLATFORM_SANITIZERS_H_
#define ENFORCE_SRC_PLATFORM_SANITIZERS_H_

#include <atomic>
#include <cstddef>
#include <type_traits>

// NOLINTBEGIN
// Each is null unless the program has that sanitizer. Only ELF can ask so.
#ifdef __ELF__
#define ENFORCE_SANITIZER_HOOK(Result, name, ...) \
  extern "C" __attribute__((weak, visibility("default"))) Result name(__VA_ARGS__)
#else
#define ENFORCE_SANITIZER_HOOK(Result, name, ...) static Result (*const name)(__VA_ARGS__) = nullptr
#endif
ENFORCE_SANITIZER_HOOK(void, __tsan_acquire, void*);
ENFORCE_SANITIZER_HOOK(void, __tsan_release, void*);
ENFORCE_SANITIZER_HOOK(void*, __asan_get_current_fake_stack, void);
ENFORCE_SANITIZER_HOOK(void*, __asan_addr_is_in_fake_stack, void*, void*, void**, void**);
ENFORCE_SANITIZER_HOOK(void, __sanitizer_start_switch_fiber, void**, const void*, std::size_t);
ENFORCE_SANITIZER_HOOK(void, __sanitizer_finish_switch_fiber, void*, const void**, std::size_t*);
#undef ENFORCE_SANITIZER_HOOK
// NOLINTEND

#ifdef _MSC_VER
#define ENFORCE_NO_SANITIZERS __declspec(no_sanitize_address)
#else
#define ENFORCE_NO_SANITIZERS __attribute__((no_sanitize("address", "thread", "undefined")))
#endif

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// ThreadSanitizer sees the library's `malloc`, `memcpy` and `free`, but not its atomics. So each
// atomic that hands memory to another thread says so, before a release and after an acquire.
inline void NoteRelease(const void* atomic) {
  if (__tsan_release != nullptr) __tsan_release(const_cast<void*>(atomic));
}
inline void NoteAcquire(const void* atomic) {
  if (__tsan_acquire != nullptr) __tsan_acquire(const_cast<void*>(atomic));
}

template <class T>
T LoadShared(const std::atomic<T>& atomic) {
  const T value = atomic.load(std::memory_order_acquire);
  NoteAcquire(&atomic);
  return value;
}

// `compare_exchange_strong`. It does not write to `expected` if it succeeds.
template <class T>
bool Publish(std::atomic<T>& atomic, T& expected, std::common_type_t<T> value) {
  NoteRelease(&atomic);
  const bool won = atomic.compare_exchange_strong(expected, value, std::memory_order_acq_rel);
  NoteAcquire(&atomic);
  return won;
}

// Tells AddressSanitizer of a call on another stack, and of the return.
class StackSwitch {
 public:
  void Leave(const void* stack, std::size_t size) {
    if (__sanitizer_start_switch_fiber != nullptr)
      __sanitizer_start_switch_fiber(&saved_, stack, size);
  }
  void Arrive() {
    if (__sanitizer_finish_switch_fiber != nullptr)
      __sanitizer_finish_switch_fiber(saved_, &from_, &from_size_);
  }
  void GoBack() { Leave(from_, from_size_); }

 private:
  void* saved_ = nullptr;
  const void* from_ = nullptr;
  std::size_t from_size_ = 0;
};

// AddressSanitizer may move a frame's variables to the heap.
inline bool MayMoveVariables() { return __asan_get_current_fake_stack != nullptr; }
inline bool IsMovedVariable(const void* address) {
  return MayMoveVariables() &&
         __asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), const_cast<void*>(address),
                                      nullptr, nullptr) != nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_SANITIZERS_H_
