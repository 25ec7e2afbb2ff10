#include "src/trace/frame_text.h"

#include <algorithm>
#include <charconv>
#include <system_error>
#include <utility>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

template <class Integer>
bool Parse(std::string_view digits, Integer& number, int base) {
  const char* const end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, number, base);
  return result.ec == std::errc() && result.ptr == end;
}

bool IsHexDigit(char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'); }

// `find` stops at each copy of the first byte, and a log is full of spaces.
std::size_t FindBuildId(std::string_view line, std::size_t start) {
  const std::string_view from_bracket = kBeforeBuildId.substr(1);
  for (std::size_t at = start; (at = line.find(from_bracket, at + 1)) != kNone;) {
    if (line[at - 1] == ' ') return at - 1;
  }
  return kNone;
}

// Reads `#index function in module+0xoffset` from the end of `text`. A logger's prefix may hold any
// of these marks, too.
bool ParseHead(std::string_view text, UnresolvedFrame& found) {
  const std::size_t plus = text.rfind(kBeforeOffset);
  if (plus == kNone || !Parse(text.substr(plus + 3), found.frame.offset, 16)) return false;
  text = text.substr(0, plus);
  std::size_t in = kNone;
  for (std::size_t at = text.size(); at-- > 0;) {
    if (text[at] == ' ' && text.substr(at, 4) == kBeforeModule) in = at;
    if (text[at] != '#' || in == kNone) continue;
    const std::string_view number = text.substr(at + 1, 4);
    if (Parse(number.substr(0, number.find(' ')), found.index, 10)) {
      found.begin = at;
      found.frame.module = text.substr(in + 4);
      return true;
    }
  }
  return false;
}

// Takes `:number` off the end of `text`.
bool TakeNumber(std::string_view& text, int& number) {
  const std::size_t colon = text.rfind(':');
  if (colon == kNone || !Parse(text.substr(colon + 1), number, 10)) return false;
  text = text.substr(0, colon);
  return true;
}

// `text` comes after the index. What is not understood is taken for the function's name.
Frame ParseFrame(std::string_view text) {
  Frame frame;
  frame.inlined =
      text.size() >= kInlined.size() && text.substr(text.size() - kInlined.size()) == kInlined;
  if (frame.inlined) text.remove_suffix(kInlined.size());
  const std::size_t mark = text.rfind(kBeforeBuildId);
  std::string_view rest = text.substr(0, mark);
  const std::size_t plus = rest.rfind(kBeforeOffset);
  const std::size_t at = rest.find(kBeforeFile);
  const std::size_t in = rest.find(kBeforeModule);
  if (in < plus && plus != kNone && Parse(rest.substr(plus + 3), frame.offset, 16)) {
    frame.module = rest.substr(in + 4, plus - in - 4);
    const std::string_view id = mark == kNone ? "" : text.substr(mark + kBeforeBuildId.size());
    frame.build_id = id.substr(0, id.find(')'));
    text = text.substr(0, in);
  } else if (rest = at == kNone ? "" : text.substr(at + 4); TakeNumber(rest, frame.line)) {
    if (TakeNumber(rest, frame.column)) std::swap(frame.line, frame.column);
    frame.file = rest;
    text = text.substr(0, at);
  }
  if (text != "??") frame.function = text;
  return frame;
}

}  // namespace

std::vector<IndexedFrame> ParseTrace(std::string_view text) {
  constexpr std::size_t kMaxFrames = 16 * StackTrace::kMaxDepth;
  std::vector<IndexedFrame> frames;
  while (!text.empty() && frames.size() < kMaxFrames) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const std::size_t space = line.find(' ');
    std::size_t index = 0;
    if (space == kNone || line[0] != '#' || !Parse(line.substr(1, space - 1), index, 10)) continue;
    if (index >= StackTrace::kMaxDepth || (!frames.empty() && index < frames.back().index)) break;
    frames.push_back({index, ParseFrame(line.substr(space + 1))});
  }
  return frames;
}

std::optional<UnresolvedFrame> FindUnresolvedFrame(std::string_view line) {
  // Each byte is looked at a fixed number of times, however many near misses the line holds.
  for (std::size_t start = 0, mark = 0; (mark = FindBuildId(line, start)) != kNone;) {
    const std::size_t id = mark + kBeforeBuildId.size();
    std::size_t close = id;
    while (close < line.size() && IsHexDigit(line[close])) ++close;
    UnresolvedFrame found;
    if (close < line.size() && close > id && line[close] == ')' &&
        ParseHead(line.substr(start, mark - start), found)) {
      found.begin += start;
      found.end = close + 1;
      found.frame.build_id = line.substr(id, close - id);
      return found;
    }
    start = id;
  }
  return std::nullopt;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
