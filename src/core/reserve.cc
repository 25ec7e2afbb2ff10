#include "src/core/reserve.h"

#include <atomic>
#include <cstdint>
#include <cstdlib>

#include "src/platform/sanitizers.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// For 32 errors, and for the operands and the message of the last one while it is made.
constexpr std::size_t kReservedBlocks = 32 + 2;

alignas(std::max_align_t) char reserve[kReservedBlocks][kReservedBlockSize];
std::atomic<bool> in_use[kReservedBlocks];

}  // namespace

Block AllocateBlock(std::size_t size) noexcept {
  if (void* memory = std::malloc(size)) return {static_cast<char*>(memory), size};
  for (std::size_t i = 0; i < kReservedBlocks; ++i) {
    if (bool taken = false; Publish(in_use[i], taken, true))
      return {reserve[i], kReservedBlockSize};
  }
  return {nullptr, 0};
}

void FreeBlock(const void* memory) noexcept {
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(memory) - reinterpret_cast<std::uintptr_t>(reserve);
  if (offset < sizeof(reserve)) {
    bool taken = true;
    Publish(in_use[offset / kReservedBlockSize], taken, false);
  } else {
    std::free(const_cast<void*>(memory));
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
