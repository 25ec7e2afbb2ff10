#ifndef ENFORCE_SRC_TRACE_BYTE_READER_H_
#define ENFORCE_SRC_TRACE_BYTE_READER_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Reads DWARF's encodings from bytes that may be damaged. After a read past the end, it is no
// longer `ok()` and yields zeros.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : next_(bytes.data()), left_(bytes.size()) {}

  bool ok() const { return ok_; }
  bool done() const { return left_ == 0; }
  std::string_view rest() const { return {next_, left_}; }

  void Fail() {
    ok_ = false;
    left_ = 0;
  }

  void Skip(std::uint64_t count) {
    if (count > left_) return Fail();
    next_ += count;
    left_ -= count;
  }

  std::string_view Bytes(std::uint64_t count) {
    const char* const start = next_;
    Skip(count);
    return {start, static_cast<std::size_t>(next_ - start)};
  }

  std::string_view String() {
    const std::string_view text = Bytes(rest().find('\0'));
    Skip(1);
    return text;
  }

  template <class T>
  T Fixed() {
    T value = 0;
    if (left_ >= sizeof(T)) std::memcpy(&value, next_, sizeof(T));
    Skip(sizeof(T));
    return value;
  }

  // A number of that many bytes.
  std::uint64_t Word(std::uint64_t size) {
    if (size == 8) return Fixed<std::uint64_t>();
    if (size == 4) return Fixed<std::uint32_t>();
    if (size == 2) return Fixed<std::uint16_t>();
    std::uint64_t value = 0;
    const std::string_view bytes = Bytes(size);
    for (std::size_t i = bytes.size(); i-- > 0;)
      value = value << 8 | static_cast<std::uint8_t>(bytes[i]);
    return value;
  }

  std::uint64_t Unsigned() {
    return left_ != 0 && (*next_ & 0x80) == 0 ? Fixed<std::uint8_t>() : Leb128(false);
  }

  // In two's complement, so that arithmetic on bad input wraps and is not undefined.
  std::uint64_t Signed() { return Leb128(true); }

 private:
  std::uint64_t Leb128(bool is_signed) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto byte = Fixed<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if ((byte & 0x80) != 0) continue;
      return is_signed && (byte & 0x40) != 0 ? value | ~std::uint64_t{0x7F} << shift : value;
    }
    Fail();
    return 0;
  }

  const char* next_;
  std::size_t left_;
  bool ok_ = true;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_BYTE_READER_H_
