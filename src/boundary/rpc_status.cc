#include "src/boundary/rpc_status.h"

#include <cstddef>
#include <cstdint>

#include "src/boundary/canonical.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

enum WireType { kVarint = 0, kFixed64 = 1, kBytes = 2, kFixed32 = 5 };

// Each field's number, and then its wire type in three bits.
constexpr std::uint64_t kStatusCode = 1 << 3 | kVarint;
constexpr std::uint64_t kStatusMessage = 2 << 3 | kBytes;
constexpr std::uint64_t kStatusDetail = 3 << 3 | kBytes;
constexpr std::uint64_t kAnyTypeUrl = 1 << 3 | kBytes;
constexpr std::uint64_t kAnyValue = 2 << 3 | kBytes;

std::string Varint(std::uint64_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  return bytes + static_cast<char>(number);
}

std::string BytesField(std::uint64_t tag, std::string_view bytes) {
  return (Varint(tag) + Varint(bytes.size())).append(bytes);
}

bool TakeVarint(std::string_view& bytes, std::uint64_t& number) {
  number = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= (byte & 0x7F) << shift;
    if (byte < 0x80) return true;
  }
  return false;
}

// Takes all up to the end of the next field with the tag `wanted`.
bool TakeField(std::string_view& bytes, std::uint64_t wanted, std::string_view& value) {
  for (std::uint64_t tag = 0; TakeVarint(bytes, tag);) {
    const std::uint64_t type = tag & 7;
    std::uint64_t size = type == kFixed64 ? 8 : 4;
    const bool has_varint = type == kVarint || type == kBytes;
    if (has_varint ? !TakeVarint(bytes, size) : type != kFixed64 && type != kFixed32) break;
    if (type == kVarint) continue;
    if (size > bytes.size()) break;
    value = bytes.substr(0, size);
    bytes.remove_prefix(size);
    if (tag == wanted) return true;
  }
  return false;
}

std::string_view FieldOf(std::string_view bytes, std::uint64_t tag) {
  std::string_view value;
  return TakeField(bytes, tag, value) ? value : "";
}

}  // namespace

std::string WriteRpcStatus(int code, std::string_view message, std::string_view json) {
  return Varint(kStatusCode) + Varint(static_cast<std::uint64_t>(code)) +
         BytesField(kStatusMessage, message) +
         BytesField(kStatusDetail,
                    BytesField(kAnyTypeUrl, kJsonTypeUrl) + BytesField(kAnyValue, json));
}

std::string_view FindJsonInRpcStatus(std::string_view bytes) noexcept {
  for (std::string_view any; TakeField(bytes, kStatusDetail, any);) {
    if (FieldOf(any, kAnyTypeUrl) == kJsonTypeUrl) return FieldOf(any, kAnyValue);
  }
  return {};
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
