// Memory for errors, with a reserve for when the heap is exhausted: that is when
// `ResourceExhaustedError` is thrown, and its message is needed.

#ifndef ENFORCE_SRC_CORE_RESERVE_H_
#define ENFORCE_SRC_CORE_RESERVE_H_

#include <cstddef>
#include <new>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

inline constexpr std::size_t kReservedBlockSize = 2048;

struct Block {
  char* memory;
  std::size_t size;
};

// `size` bytes from the heap; failing that, `kReservedBlockSize` bytes; failing that, null.
Block AllocateBlock(std::size_t size) noexcept;
void FreeBlock(const void* memory) noexcept;

// Null if no block is left.
template <class T, class... Args>
T* NewInBlock(Args&&... args) noexcept {
  static_assert(sizeof(T) <= kReservedBlockSize);
  void* const memory = AllocateBlock(sizeof(T)).memory;
  if constexpr (sizeof...(Args) == 0) {
    return memory != nullptr ? new (memory) T : nullptr;  // `T()` would clear its buffers.
  } else {
    return memory != nullptr ? new (memory) T(static_cast<Args&&>(args)...) : nullptr;
  }
}

template <class T>
void DeleteBlock(const T* object) noexcept {
  if (object == nullptr) return;
  object->~T();
  FreeBlock(object);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_RESERVE_H_
