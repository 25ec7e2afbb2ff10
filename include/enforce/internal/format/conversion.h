// The grammar of formats. The compile-time check and the formatter share it.

#ifndef ENFORCE_INTERNAL_FORMAT_CONVERSION_H_
#define ENFORCE_INTERNAL_FORMAT_CONVERSION_H_

#include <cstddef>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// One of printf's conversions: `%[position$][flags][width][.precision][length]letter`.
struct Conversion {
  static constexpr int kAbsent = -1;
  static constexpr int kFromArgument = -2;  // Written as `*`.
  static constexpr int kMaxNumber = 4096;   // A larger width or precision counts as this.

  // Whether it is as simple as `%d`.
  constexpr bool plain() const { return flags.empty() && width == kAbsent && precision == kAbsent; }

  // How many arguments its `*`s take.
  constexpr std::size_t stars() const {
    return (width == kFromArgument ? 1U : 0U) + (precision == kFromArgument ? 1U : 0U);
  }

  std::size_t size = 0;      // In the format. 0 if the text is no conversion.
  std::size_t position = 0;  // Of its argument, from 1. 0 stands for the next one.
  std::string_view flags;
  int width = kAbsent;
  int precision = kAbsent;
  char letter = '\0';
};

class ConversionParser {
 public:
  // `text` starts with `%`.
  constexpr explicit ConversionParser(std::string_view text) : text_(text) {}

  constexpr Conversion Parse() {
    Conversion conversion;
    if (const int position = Number(); position > 0 && Consume('$')) {
      conversion.position = static_cast<std::size_t>(position);
    } else {
      next_ = 1;
    }
    const std::size_t flags = next_;
    while (IsFlag(Peek())) ++next_;
    conversion.flags = std::string_view(text_.data() + flags, next_ - flags);
    conversion.width = Consume('*') ? Conversion::kFromArgument : Number();
    if (Consume('.')) {
      conversion.precision = Consume('*') ? Conversion::kFromArgument : Number(0);
    }
    while (IsLength(Peek())) ++next_;
    if (!IsLetter(Peek())) return {};
    conversion.letter = Peek();
    conversion.size = next_ + 1;
    return conversion;
  }

 private:
  static constexpr bool IsFlag(char c) {
    return c == '-' || c == '+' || c == ' ' || c == '#' || c == '0';
  }

  // Accepted and ignored: the argument's type decides.
  static constexpr bool IsLength(char c) {
    return c == 'h' || c == 'l' || c == 'L' || c == 'j' || c == 'z' || c == 't' || c == 'q';
  }

  // `%n` is left out, and so stays text.
  static constexpr bool IsLetter(char c) {
    for (const char* letter = "sdvfuxgpcieEXGFoaA"; *letter != '\0'; ++letter) {
      if (*letter == c) return true;
    }
    return false;
  }

  constexpr char Peek() const { return next_ < text_.size() ? text_[next_] : '\0'; }

  constexpr bool Consume(char c) {
    if (Peek() != c) return false;
    ++next_;
    return true;
  }

  constexpr int Number(int if_absent = Conversion::kAbsent) {
    const std::size_t start = next_;
    int number = 0;
    for (; Peek() >= '0' && Peek() <= '9'; ++next_) {
      number = number * 10 + (Peek() - '0');
      if (number > Conversion::kMaxNumber) number = Conversion::kMaxNumber;
    }
    return next_ == start ? if_absent : number;
  }

  std::string_view text_;
  std::size_t next_ = 1;
};

// Calls `on_text(text)` for each run of text, and `on_conversion(conversion, written, stars,
// value)` for each conversion, with the indices of its first `*` argument and of its value. A `%`
// that starts no conversion is text. Returns how many arguments the format takes.
template <class OnText, class OnConversion>
constexpr std::size_t ParseFormat(std::string_view format, OnText on_text,
                                  OnConversion on_conversion, bool space_is_flag = true) {
  std::size_t next = 0;
  std::size_t count = 0;
  while (!format.empty()) {
    const std::size_t percent = format.find('%');
    on_text(format.substr(0, percent));
    if (percent == std::string_view::npos) break;
    format.remove_prefix(percent);
    const Conversion conversion = ConversionParser(format).Parse();
    if (conversion.size == 0 || (!space_is_flag && format[1] == ' ')) {
      on_text(format.substr(0, 1));
      format.remove_prefix(format.size() > 1 && format[1] == '%' ? 2 : 1);
      continue;
    }
    const std::size_t stars = next;
    next += conversion.stars();
    const std::size_t value = conversion.position != 0 ? conversion.position - 1 : next++;
    if (count < next) count = next;
    if (count <= value) count = value + 1;
    on_conversion(conversion, format.substr(0, conversion.size), stars, value);
    format.remove_prefix(conversion.size);
  }
  return count;
}

constexpr std::size_t CountArguments(std::string_view format) {
  return ParseFormat(
      format, [](std::string_view) {},
      [](const Conversion&, std::string_view, std::size_t, std::size_t) {});
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_FORMAT_CONVERSION_H_
