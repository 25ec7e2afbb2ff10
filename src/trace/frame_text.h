// A frame as a line of text, and back. Users keep these lines in their logs, so every later release
// must read the unresolved form:
//
//   #0 Check(int) at /src/model.cc:14:3 (inlined)
//   #0 Run() at /src/model.cc:20:8
//   #1 Serve() in /opt/libserver.so+0x1a2b (build id 5f3c9e01)
//   #2 ?? in /opt/app+0x4c10 (build id 77aa0b12)

#ifndef ENFORCE_SRC_TRACE_FRAME_TEXT_H_
#define ENFORCE_SRC_TRACE_FRAME_TEXT_H_

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/trace.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

inline constexpr std::string_view kBeforeFile = " at ";
inline constexpr std::string_view kBeforeModule = " in ";
inline constexpr std::string_view kBeforeOffset = "+0x";
inline constexpr std::string_view kBeforeBuildId = " (build id ";
inline constexpr std::string_view kInlined = " (inlined)";

// The writers allocate only as `out += text` does. `frame` has the members of a `Frame`.

// `before` is a short mark.
template <class Integer, class Out>
void AppendNumber(std::string_view before, Integer number, int base, Out& out) {
  char chars[48];
  char* const digits = chars + before.copy(chars, sizeof(chars) / 2);
  const char* const end = std::to_chars(digits, chars + sizeof(chars), number, base).ptr;
  out += std::string_view(chars, static_cast<std::size_t>(end - chars));
}

// `index` is that of the return address, which inlined calls share with their caller.
template <class AnyFrame, class Out>
void AppendFrameName(std::size_t index, const AnyFrame& frame, Out& out) {
  AppendNumber("#", index, 10, out);
  (out += " ") += frame.function.empty() ? "??" : std::string_view(frame.function);
}

template <class AnyFrame, class Out>
void AppendFramePlace(const AnyFrame& frame, Out& out) {
  if (!frame.file.empty()) {
    (out += kBeforeFile) += frame.file;
    AppendNumber(":", frame.line, 10, out);
    if (frame.column != 0) AppendNumber(":", frame.column, 10, out);
  } else if (frame.module.empty()) {
    if (frame.offset != 0) AppendNumber(" at 0x", frame.offset, 16, out);
  } else if (!frame.inlined) {
    (out += kBeforeModule) += frame.module;
    AppendNumber(kBeforeOffset, frame.offset, 16, out);
    if (!frame.build_id.empty()) ((out += kBeforeBuildId) += frame.build_id) += ")";
  }
  if (frame.inlined) out += kInlined;
}

template <class AnyFrame, class Out>
void AppendFrame(std::size_t index, const AnyFrame& frame, Out& out) {
  AppendFrameName(index, frame, out);
  AppendFramePlace(frame, out);
}

// The lines of a trace that are no frames.
inline constexpr char kCutRemark[] = "... (cut after ";
inline constexpr char kRemoteRemark[] = "In another process (remote trace):";

struct IndexedFrame {
  std::size_t index;
  Frame frame;
};

// The frames in a trace's text, as far as their indices rise and are possible.
std::vector<IndexedFrame> ParseTrace(std::string_view text);

struct UnresolvedFrame {
  std::size_t begin = 0;  // In the text that was searched.
  std::size_t end = 0;
  std::size_t index = 0;
  Frame frame;  // Its module, offset and build id.
};

// The first unresolved frame with a build id in a line, whatever else the line holds.
std::optional<UnresolvedFrame> FindUnresolvedFrame(std::string_view line);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_FRAME_TEXT_H_
