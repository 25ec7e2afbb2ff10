// Memory for errors, with a reserve for when the heap is exhausted: that is when
// `ResourceExhaustedError` is thrown, and its message is needed.

#ifndef ENFORCE_SRC_ERROR_RESERVE_H_
#define ENFORCE_SRC_ERROR_RESERVE_H_

#include <cstddef>

namespace enforce::internal {

inline constexpr std::size_t kReservedBlockSize = 1024;

struct Block {
  char* memory;
  std::size_t size;
};

// `size` bytes from the heap; failing that, `kReservedBlockSize` bytes; failing that, null.
Block AllocateBlock(std::size_t size) noexcept;
void FreeBlock(const void* memory) noexcept;

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_RESERVE_H_
