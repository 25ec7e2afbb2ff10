// A range of a file or of a section, of which only the parts that are asked for are read.

#ifndef ENFORCE_SRC_TRACE_BYTES_H_
#define ENFORCE_SRC_TRACE_BYTES_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "src/trace/byte_reader.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

class ByteSource {
 public:
  // What it cannot read becomes zeros.
  virtual void Copy(std::uint64_t offset, char* out, std::size_t size) = 0;

 protected:
  ~ByteSource() = default;
};

// Bytes that have been read. They stay where they are when this is moved.
struct Buffer {
  std::string_view view() const { return {data.get(), size}; }

  std::unique_ptr<char[]> data;
  std::size_t size = 0;
};

// Whatever offsets a damaged file has led to, nothing outside the range is read.
class Bytes {
 public:
  Bytes() = default;
  Bytes(ByteSource& source, std::uint64_t size) : source_(&source), size_(size) {}

  std::uint64_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool operator==(const Bytes& other) const {
    return source_ == other.source_ && offset_ == other.offset_ && size_ == other.size_;
  }

  Bytes Part(std::uint64_t offset, std::uint64_t size = UINT64_MAX) const {
    Bytes part = *this;
    offset = std::min(offset, size_);
    part.offset_ += offset;
    part.size_ = std::min(size, size_ - offset);
    return part;
  }

  // The start, as far as it fits.
  std::string_view CopyTo(char* out, std::size_t room) const {
    room = static_cast<std::size_t>(std::min<std::uint64_t>(room, size_));
    if (room != 0) source_->Copy(offset_, out, room);
    return {out, room};
  }

  // With zeros for what lies past the end.
  template <class T>
  T At(std::uint64_t offset) const {
    T value = {};
    Part(offset).CopyTo(reinterpret_cast<char*>(&value), sizeof(T));
    return value;
  }

  // An address or an offset, of 4 or 8 bytes.
  std::uint64_t WordAt(std::uint64_t offset, unsigned size) const {
    return size == 8 ? At<std::uint64_t>(offset) : At<std::uint32_t>(offset);
  }

  // Up to a NUL.
  std::string StringAt(std::uint64_t offset) const {
    constexpr std::size_t kMaxSize = 1 << 20;
    std::string text;
    for (char room[256]; text.size() < kMaxSize;) {
      const std::string_view next = Part(offset).Part(text.size()).CopyTo(room, sizeof(room));
      const std::string_view part = next.substr(0, next.find('\0'));
      text += part;
      if (part.size() < sizeof(room)) break;
    }
    return text;
  }

  Buffer Load() const {
    Buffer all = {std::unique_ptr<char[]>(new char[size_]), static_cast<std::size_t>(size_)};
    CopyTo(all.data.get(), all.size);
    return all;
  }

 private:
  ByteSource* source_ = nullptr;
  std::uint64_t offset_ = 0;
  std::uint64_t size_ = 0;
};

// Reads a record of at most `kSize` bytes from the start of a range.
template <std::size_t kSize>
class Peek : public ByteReader {
 public:
  explicit Peek(internal::Bytes bytes) : ByteReader({}) {
    ByteReader::operator=(ByteReader(bytes.CopyTo(room_, kSize)));
  }
  Peek(const Peek&) = delete;
  Peek& operator=(const Peek&) = delete;

  std::size_t used() const { return static_cast<std::size_t>(rest().data() - room_); }

 private:
  char room_[kSize];
};

// Bytes that are in memory already.
class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string_view memory) : memory_(memory) {}

  Bytes bytes() { return {*this, memory_.size()}; }
  void Copy(std::uint64_t offset, char* out, std::size_t size) override {
    memory_.copy(out, size, offset);
  }

 private:
  std::string_view memory_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_BYTES_H_
