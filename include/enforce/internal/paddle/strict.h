// Under `ENFORCE_PADDLE_STRICT`, holds a literal format against its arguments. It reads the
// message's source text, because a function cannot do that before C++20, and Paddle is C++17.

#ifndef ENFORCE_INTERNAL_PADDLE_STRICT_H_
#define ENFORCE_INTERNAL_PADDLE_STRICT_H_

#include <cstddef>
#include <string_view>

#include "enforce/internal/core/checks.h"
#include "enforce/internal/format/conversion.h"
#include "enforce/internal/paddle/summary.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::paddle {

inline constexpr std::size_t kNotKnown = static_cast<std::size_t>(-1);

constexpr bool IsWordCharacter(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

// Whether `text` is like `phi::errors::NotFound(` or `(NotFound)(`.
constexpr bool OpensFactory(std::string_view text) {
  if (text.find_first_of(",?") != std::string_view::npos) return false;
  text = text.substr(0, text.find_last_not_of("() ") + 1);
  text = text.substr(text.find_last_of(":( ") + 1);
#define ENFORCE_INTERNAL_IS_FACTORY(category, name) text == #category ||
  return ENFORCE_INTERNAL_PADDLE_CODES(ENFORCE_INTERNAL_IS_FACTORY) false;
#undef ENFORCE_INTERNAL_IS_FACTORY
}

// `text` starts after the format. A bare message ends in a comma, which the macro added.
constexpr std::size_t CountWrittenArguments(std::string_view text) {
  if (text.empty() || (text[0] != ',' && text[0] != ')')) return kNotKnown;
  std::size_t count = 0;
  int depth = 0;
  int angles = 0;
  for (std::size_t i = 0; i < text.size() && depth >= 0; ++i) {
    const char c = text[i];
    if (c == '"' || c == '\'') i += LiteralSize(&text[i]) - 1;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (depth != 0) continue;
    if (c == '<' && IsWordCharacter(text[i - 1])) ++angles;
    if (c == '>' && angles > 0 && text[i - 1] != '-') --angles;
    if (c == ',' && angles == 0 && i + 1 < text.size()) ++count;
    if (c == '.' && text.substr(i, 3) == "...") return kNotKnown;
  }
  return angles == 0 ? count : kNotKnown;
}

// True also for a message that has no literal format.
template <std::size_t kSize>
constexpr bool FormatMatches(const char (&source)[kSize]) {
  std::string_view text(source, kSize - 1);
  const std::size_t quote = text.find('"');
  if (quote == std::string_view::npos || (quote != 0 && !OpensFactory(text.substr(0, quote))))
    return true;
  text.remove_prefix(quote);
  char format[kSize] = {};
  std::size_t size = 0;
  while (!text.empty() && (text[0] == '"' || text[0] == ' ')) {
    const std::size_t literal = text[0] == '"' ? LiteralSize(text.data()) : 1;
    for (std::size_t i = 1; i + 1 < literal; ++i) format[size++] = text[i];
    text.remove_prefix(literal);
  }
  const std::size_t written = CountWrittenArguments(text);
  return written == kNotKnown || written == CountArguments(std::string_view(format, size));
}

// Each line has a type of its own, so that the compiler names them all.
template <int kLineIfWrong>
struct Strict {
  static_assert(kLineIfWrong == 0, "the format takes a different number of arguments");
  using Summary = ErrorSummary;
};

}  // namespace internal::paddle
ENFORCE_INTERNAL_END_NAMESPACE

#define ENFORCE_INTERNAL_STRICT_SUMMARY(text) \
  ::enforce::internal::paddle::Strict<(       \
      ::enforce::internal::paddle::FormatMatches(text) ? 0 : __LINE__)>::Summary

#endif  // ENFORCE_INTERNAL_PADDLE_STRICT_H_
