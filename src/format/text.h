#ifndef ENFORCE_SRC_FORMAT_TEXT_H_
#define ENFORCE_SRC_FORMAT_TEXT_H_

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <iterator>
#include <string_view>
#include <type_traits>

#include "absl/strings/string_view.h"
#include "src/platform/small_buffer.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Ends a text that was cut.
inline constexpr std::string_view kCutMark = "...";

// The first `size` bytes of `text`, or up to three fewer, so as not to split a UTF-8 character.
inline std::string_view Clip(std::string_view text, std::size_t size) {
  if (text.size() <= size) return text;
  for (int i = 0; i < 3 && size > 0 && (text[size] & 0xC0) == 0x80; ++i) --size;
  return text.substr(0, size);
}

// A range of a `Text`, which moves as it grows.
struct Piece {
  // In a copy of the text, which may have lost its end.
  std::string_view In(std::string_view copy) const {
    return copy.substr(std::min(begin, copy.size()), end - begin);
  }

  bool empty() const { return begin == end; }

  std::size_t begin = 0;
  std::size_t end = 0;
};

// A string under construction. It never throws, and no locale affects it.
class Text : public SmallBuffer<char, 768> {
 public:
  Text& operator<<(std::string_view text) noexcept {
    Append(text.data(), text.size());
    return *this;
  }

  Text& operator<<(char c) noexcept {
    Append(c);
    return *this;
  }

  template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
  Text& operator<<(Integer number) noexcept {
    char digits[24];
    Append(digits,
           static_cast<std::size_t>(std::to_chars(digits, std::end(digits), number).ptr - digits));
    return *this;
  }

  // The piece that `write` adds.
  template <class Write>
  Piece Written(Write write) {
    const std::size_t start = size();
    write();
    return {start, size()};
  }

  Piece Add(std::string_view text) {
    return Written([&] { *this << text; });
  }

  std::string_view view() const { return {data(), size()}; }
  std::string_view operator[](Piece piece) const { return piece.In(view()); }

  friend void AbslFormatFlush(Text* text, absl::string_view part) {
    text->Append(part.data(), part.size());
  }
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_FORMAT_TEXT_H_
