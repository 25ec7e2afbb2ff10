// Compressed bytes, through zlib, zstd and liblzma. A build may lack any of them.

#ifndef ENFORCE_SRC_TRACE_OBJECT_COMPRESSED_H_
#define ENFORCE_SRC_TRACE_OBJECT_COMPRESSED_H_

#include <cstdint>
#include <optional>

#include "src/trace/bytes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

enum class Compression { kNone, kZlib, kZstd, kXz, kUnknown };

// They are decompressed when they are first read, and are zeros if they are damaged.
class Compressed final : public ByteSource {
 public:
  // `size` is that of the result. For xz, which says so only at its end, it is the most to expect.
  Compressed(Compression compression, Bytes packed, std::uint64_t size)
      : compression_(compression), packed_(packed), size_(size) {}

  // Empty if this build cannot decompress them.
  Bytes bytes();

  void Copy(std::uint64_t offset, char* out, std::size_t size) override;

 private:
  Compression compression_;
  Bytes packed_;
  std::uint64_t size_;
  std::optional<Buffer> unpacked_;
};

// As a debug link has it. Empty without zlib.
std::optional<std::uint32_t> Crc32(Bytes bytes);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_OBJECT_COMPRESSED_H_
