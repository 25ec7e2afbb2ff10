// What tells one check's failures from another's. Users store these numbers, so none of this may
// change.

#ifndef ENFORCE_SRC_CORE_FINGERPRINT_H_
#define ENFORCE_SRC_CORE_FINGERPRINT_H_

#include <cstdint>
#include <string_view>

#include "src/core/error_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// FNV-1a.
constexpr std::uint64_t Hash(std::string_view bytes, std::uint64_t hash = 0xCBF29CE484222325) {
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

// The hash of a text that is part of the program, as a literal is. It is 0 for any other, which may
// hold a value.
std::uint64_t HashIfLiteral(std::string_view text) noexcept;

std::uint64_t FingerprintOf(const ErrorData& data) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_FINGERPRINT_H_
