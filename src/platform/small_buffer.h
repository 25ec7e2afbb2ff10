#ifndef ENFORCE_SRC_PLATFORM_SMALL_BUFFER_H_
#define ENFORCE_SRC_PLATFORM_SMALL_BUFFER_H_

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <type_traits>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A growing array for the failure path. Where a container would throw or call the new-handler, it
// keeps what fits and drops the rest.
template <class T, std::size_t kInlineSize>
class SmallBuffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  SmallBuffer() {}  // NOLINT(modernize-use-equals-default): leaves `inline_` uninitialised.
  SmallBuffer(const SmallBuffer&) = delete;
  SmallBuffer& operator=(const SmallBuffer&) = delete;
  ~SmallBuffer() {
    if (data_ != inline_) std::free(data_);
  }

  void Append(const T* items, std::size_t count) noexcept {
    if (count > capacity_ - size_) count = Grow(count);
    if (count != 0) std::memcpy(data_ + size_, items, count * kItemSize);
    size_ += count;
  }

  void Append(const T& item) noexcept {
    if (size_ < capacity_ || Grow(1) == 1) data_[size_++] = item;
  }

  void Truncate(std::size_t size) noexcept { size_ = std::min(size_, size); }

  const T* data() const { return data_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  // Whether anything was dropped.
  bool overflowed() const { return overflowed_; }

 private:
  static constexpr std::size_t kItemSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression)

  // Returns how many of `count` more items there is room for.
  ENFORCE_INTERNAL_NOINLINE std::size_t Grow(std::size_t count) noexcept {
    const std::size_t capacity = std::max(2 * capacity_, size_ + count + kInlineSize);
    void* const old = data_ == inline_ ? nullptr : data_;
    void* const grown = overflowed_ ? nullptr : std::realloc(old, capacity * kItemSize);
    if (grown == nullptr) {
      overflowed_ = true;
      return capacity_ - size_;
    }
    if (old == nullptr) std::memcpy(grown, inline_, size_ * kItemSize);
    data_ = static_cast<T*>(grown);
    capacity_ = capacity;
    return count;
  }

  union {
    T inline_[kInlineSize];
  };
  T* data_ = inline_;
  std::size_t size_ = 0;
  std::size_t capacity_ = kInlineSize;
  bool overflowed_ = false;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_SMALL_BUFFER_H_
