#include "src/trace/object/compressed.h"

#ifdef ENFORCE_INTERNAL_WITH_LIBLZMA
#include <lzma.h>
#endif
#ifdef ENFORCE_INTERNAL_WITH_ZLIB
#include <zlib.h>
#endif
#ifdef ENFORCE_INTERNAL_WITH_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#include <cstring>
#include <new>
#include <utility>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// Returns the size of the result, or 0 if the input is damaged.
using Decompress = std::size_t (*)(std::string_view in, char* out, std::size_t room);

Decompress DecompressorFor([[maybe_unused]] Compression compression) {
#ifdef ENFORCE_INTERNAL_WITH_ZLIB
  if (compression == Compression::kZlib) {
    return [](std::string_view in, char* out, std::size_t room) -> std::size_t {
      auto size = static_cast<uLongf>(room);
      const int result =
          uncompress(reinterpret_cast<Bytef*>(out), &size,
                     reinterpret_cast<const Bytef*>(in.data()), static_cast<uLong>(in.size()));
      if (result == Z_MEM_ERROR) throw std::bad_alloc();
      return result == Z_OK ? size : 0;
    };
  }
#endif
#ifdef ENFORCE_INTERNAL_WITH_ZSTD
  if (compression == Compression::kZstd) {
    return [](std::string_view in, char* out, std::size_t room) -> std::size_t {
      const std::size_t result = ZSTD_decompress(out, room, in.data(), in.size());
      if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
      return ZSTD_isError(result) != 0 ? 0 : result;
    };
  }
#endif
#ifdef ENFORCE_INTERNAL_WITH_LIBLZMA
  if (compression == Compression::kXz) {
    return [](std::string_view in, char* out, std::size_t room) -> std::size_t {
      std::uint64_t memory = std::uint64_t{1} << 27;  // Twice what `xz -9` needs.
      std::size_t read = 0;
      std::size_t size = 0;
      const lzma_ret result = lzma_stream_buffer_decode(
          &memory, 0, nullptr, reinterpret_cast<const std::uint8_t*>(in.data()), &read, in.size(),
          reinterpret_cast<std::uint8_t*>(out), &size, room);
      if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
      return result == LZMA_OK ? size : 0;
    };
  }
#endif
  return nullptr;
}

}  // namespace

Bytes Compressed::bytes() {
  constexpr std::uint64_t kMaxRatio = 1032;  // zlib's. A damaged header may ask for any size.
  const bool is_readable =
      DecompressorFor(compression_) != nullptr && size_ / kMaxRatio <= packed_.size();
  return {*this, is_readable ? size_ : 0};
}

void Compressed::Copy(std::uint64_t offset, char* out, std::size_t size) {
  if (!unpacked_) {
    Buffer room = {std::unique_ptr<char[]>(new char[size_])};
    room.size = DecompressorFor(compression_)(packed_.Load().view(), room.data.get(),
                                              static_cast<std::size_t>(size_));
    unpacked_ = std::move(room);
  }
  const std::size_t count =
      offset < unpacked_->size ? unpacked_->view().copy(out, size, offset) : 0;
  std::memset(out + count, 0, size - count);
}

std::optional<std::uint32_t> Crc32([[maybe_unused]] Bytes bytes) {
#ifdef ENFORCE_INTERNAL_WITH_ZLIB
  uLong sum = 0;
  for (char room[1 << 16]; !bytes.empty(); bytes = bytes.Part(sizeof(room))) {
    const std::string_view next = bytes.CopyTo(room, sizeof(room));
    sum = crc32(sum, reinterpret_cast<const Bytef*>(room), static_cast<uInt>(next.size()));
  }
  return static_cast<std::uint32_t>(sum);
#else
  return std::nullopt;
#endif
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
