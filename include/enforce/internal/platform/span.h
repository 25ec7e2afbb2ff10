#ifndef ENFORCE_INTERNAL_PLATFORM_SPAN_H_
#define ENFORCE_INTERNAL_PLATFORM_SPAN_H_

#include <cstddef>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A read-only view of an array. C++17 has none, and Abseil's is too slow to include.
template <class T>
class Span {
 public:
  using value_type = T;
  using const_iterator = const T*;

  constexpr Span() = default;
  constexpr Span(const T* data, std::size_t size) : data_(data), size_(size) {}

  constexpr const T* begin() const { return data_; }
  constexpr const T* end() const { return data_ + size_; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const T& operator[](std::size_t index) const { return data_[index]; }

 private:
  const T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PLATFORM_SPAN_H_
