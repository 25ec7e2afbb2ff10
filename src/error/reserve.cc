#include "src/error/reserve.h"

#include <atomic>
#include <cstdint>
#include <cstdlib>

namespace enforce::internal {
namespace {

constexpr std::size_t kReservedBlocks = 32;

alignas(std::max_align_t) char reserve[kReservedBlocks][kReservedBlockSize];
std::atomic<bool> in_use[kReservedBlocks];

}  // namespace

Block AllocateBlock(std::size_t size) noexcept {
  if (void* memory = std::malloc(size)) return {static_cast<char*>(memory), size};
  for (std::size_t i = 0; i < kReservedBlocks; ++i) {
    if (!in_use[i].exchange(true, std::memory_order_acquire))
      return {reserve[i], kReservedBlockSize};
  }
  return {nullptr, 0};
}

void FreeBlock(const void* memory) noexcept {
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(memory) - reinterpret_cast<std::uintptr_t>(reserve);
  if (offset < sizeof(reserve)) {
    in_use[offset / kReservedBlockSize].store(false, std::memory_order_release);
  } else {
    std::free(const_cast<void*>(memory));
  }
}

}  // namespace enforce::internal
