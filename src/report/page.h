#ifndef ENFORCE_SRC_REPORT_PAGE_H_
#define ENFORCE_SRC_REPORT_PAGE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The text of a report. Nothing that is written to it can steer a terminal.
class Page {
 public:
  // ANSI's numbers.
  enum class Style { kPlain = 0, kBold = 1, kFaint = 2, kRed = 31, kCyan = 36 };

  explicit Page(bool color) : color_(color) {}

  Page& Write(std::string_view text, Style style = Style::kPlain) {
    const bool styled = color_ && style != Style::kPlain;
    if (styled) absl::StrAppendFormat(&text_, "\x1b[%dm", static_cast<int>(style));
    IsPlain(text) ? void(text_ += text) : Escape(text);
    if (styled) text_ += "\x1b[0m";
    return *this;
  }

  std::string& text() { return text_; }

 private:
  // Whether nothing could need an escape. It looks at eight bytes at a time.
  static bool IsPlain(std::string_view text) {
    constexpr std::uint64_t kEach = 0x0101010101010101;
    std::uint64_t unusual = 0;
    if (text.size() < sizeof(unusual)) {
      return std::all_of(text.begin(), text.end(),
                         [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; });
    }
    for (std::size_t at = 0; at < text.size(); at += sizeof(unusual)) {
      std::uint64_t word = 0;
      std::memcpy(&word, text.data() + std::min(at, text.size() - sizeof(word)), sizeof(word));
      unusual |= word | (word - kEach * ' ') | (word + kEach);  // The top bit: outside ' ' to '~'.
    }
    return (unusual & kEach * 0x80) == 0;
  }

  void Escape(std::string_view text) {
    std::size_t done = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (!IsControl(text, i)) continue;
      text_ += text.substr(done, i - done);
      absl::StrAppendFormat(&text_, "\\x%02x", static_cast<unsigned char>(text[i]));
      done = i + 1;
    }
    text_ += text.substr(done);
  }

  // UTF-8 has control characters of two bytes, too.
  static bool IsControl(std::string_view text, std::size_t i) {
    const auto is_pair = [&](std::size_t at) {
      return at < text.size() - 1 && text[at] == '\xC2' && (text[at + 1] & 0xE0) == 0x80;
    };
    const auto c = static_cast<unsigned char>(text[i]);
    if (c >= 0x80) return is_pair(i) || is_pair(i - 1);
    return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F;
  }

  bool color_;
  std::string text_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_REPORT_PAGE_H_
