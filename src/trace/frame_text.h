// A frame as a line of text, and back. Users keep these lines in their logs, so every later release
// must read the unresolved form:
//
//   #0 Check(int) at /src/model.cc:14:3 (inlined)
//   #0 Run() at /src/model.cc:20:8
//   #1 Serve() in /opt/libserver.so+0x1a2b (build id 5f3c9e01)
//   #2 ?? in /opt/app+0x4c10 (build id 77aa0b12)

#ifndef ENFORCE_SRC_TRACE_FRAME_TEXT_H_
#define ENFORCE_SRC_TRACE_FRAME_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/trace.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The marks of an unresolved frame.
inline constexpr char kBeforeModule[] = " in ";
inline constexpr char kBeforeOffset[] = "+0x";
inline constexpr char kBeforeBuildId[] = " (build id ";

// `index` is that of the return address, which inlined calls share with their caller.
void AppendFrame(std::size_t index, const Frame& frame, std::string& out);

// Its two halves: the number with the function, and the rest.
void AppendFrameName(std::size_t index, const Frame& frame, std::string& out);
void AppendFramePlace(const Frame& frame, std::string& out);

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
