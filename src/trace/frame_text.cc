#include "src/trace/frame_text.h"

#include <charconv>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace enforce::internal {
namespace {

constexpr char kBeforeModule[] = " in ";
constexpr char kBeforeOffset[] = "+0x";
constexpr char kBeforeBuildId[] = " (build id ";
constexpr std::string_view kHexDigits = "0123456789abcdef";
constexpr std::size_t kNone = std::string_view::npos;

template <class Integer>
bool Parse(std::string_view digits, Integer& number, int base) {
  const char* const end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, number, base);
  return result.ec == std::errc() && result.ptr == end;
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

}  // namespace

void AppendFrame(std::size_t index, const Frame& frame, std::string& out) {
  absl::StrAppend(&out, "#", index, " ");
  out += frame.function.empty() ? "??" : std::string_view(frame.function);
  if (!frame.file.empty()) {
    absl::StrAppend(&out, " at ", frame.file, ":", frame.line);
    if (frame.column != 0) absl::StrAppend(&out, ":", frame.column);
  } else if (frame.module.empty()) {
    absl::StrAppend(&out, " at 0x", absl::Hex(frame.offset));
  } else if (!frame.inlined) {
    absl::StrAppend(&out, kBeforeModule, frame.module, kBeforeOffset, absl::Hex(frame.offset));
    if (!frame.build_id.empty()) absl::StrAppend(&out, kBeforeBuildId, frame.build_id, ")");
  }
  if (frame.inlined) out += " (inlined)";
}

std::optional<UnresolvedFrame> FindUnresolvedFrame(std::string_view line) {
  // Each byte is looked at a fixed number of times, however many near misses the line holds.
  for (std::size_t start = 0, mark = 0; (mark = line.find(kBeforeBuildId, start)) != kNone;) {
    const std::size_t id = mark + std::string_view(kBeforeBuildId).size();
    const std::size_t close = line.find_first_not_of(kHexDigits, id);
    UnresolvedFrame found;
    if (close != kNone && close > id && line[close] == ')' &&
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

}  // namespace enforce::internal
