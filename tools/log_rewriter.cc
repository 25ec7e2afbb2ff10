#include "tools/log_rewriter.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "enforce/enforce.h"
#include "src/boundary/json_syntax.h"
#include "src/trace/frame_text.h"

namespace enforce::internal {
namespace {

void RefuseUnreadable(std::string_view first_line) {
  constexpr std::pair<std::string_view, std::string_view> kSignatures[] = {
      {"\xFF\xFE", "UTF-16 or UTF-32; convert it with iconv"},
      {"\xFE\xFF", "UTF-16; convert it with iconv"},
      {"\x1F\x8B", "compressed; pipe it through zcat"},
      {"\x28\xB5\x2F\xFD", "compressed; pipe it through zstdcat"},
      {"\xFD"
       "7zXZ",
       "compressed; pipe it through xzcat"},
  };
  for (const auto& [signature, problem] : kSignatures) {
    ENFORCE_NE(first_line.substr(0, signature.size()), signature,
               errors::InvalidArgument("the log is %s", problem));
  }
}

void AppendFrames(std::size_t index, const std::vector<Frame>& frames, std::string_view separator,
                  std::string& out) {
  for (const Frame& frame : frames) {
    if (&frame != &frames.front()) out += separator;
    AppendFrame(index, frame, out);
  }
}

// Beside a frame in a JSON string, `\n` has one backslash. Each string around that doubles them.
std::size_t CountSlashesInLineBreak(std::string_view before, std::string_view after) {
  for (const std::string_view mark : {R"(\\\\n)", R"(\\n)", R"(\n)"}) {
    if (after.substr(0, mark.size()) == mark ||
        before.substr(before.size() - std::min(before.size(), mark.size())) == mark) {
      return mark.size() - 1;
    }
  }
  return 0;
}

// Inlined calls make several frames of one. In a JSON string they get escaped lines of their own.
// If the frame had the log's line to itself, each gets a copy of that, with the logger's prefix.
// Otherwise the log has its own idea of lines, and they share it.
void RewriteLine(std::string_view line, ResolveFrame resolve, std::string& out) {
  bool first = true;
  while (const std::optional<UnresolvedFrame> found = FindUnresolvedFrame(line)) {
    const std::string_view before = line.substr(0, found->begin);
    const std::string_view after = line.substr(found->end);
    const std::vector<Frame>& frames = resolve(found->frame);
    out += before;
    if (frames.empty() || (frames.back().function.empty() && frames.back().file.empty())) {
      out += line.substr(found->begin, found->end - found->begin);
    } else if (std::size_t slashes = CountSlashesInLineBreak(before, after)) {
      std::string text;
      AppendFrames(found->index, frames, "\n", text);
      for (; slashes > 0; slashes /= 2) {
        text = json::Quote(text);
        text = text.substr(1, text.size() - 2);
      }
      out += text;
    } else if (first && !FindUnresolvedFrame(after)) {
      AppendFrames(found->index, frames, std::string(after).append("\n").append(before), out);
    } else {
      AppendFrames(found->index, frames, "; ", out);
    }
    line = after;
    first = false;
  }
  out += line;
}

}  // namespace

void RewriteLog(std::istream& in, ResolveFrame resolve, std::ostream& out) {
  constexpr std::size_t kChunkSize = 65536;
  std::string line;
  std::string rewritten;
  for (bool first = true; std::getline(in, line); first = false) {
    std::string_view text = line;
    if (first) {
      RefuseUnreadable(text);
      // A byte order mark is no part of the line's prefix.
      if (text.substr(0, 3) == "\xEF\xBB\xBF") rewritten = text.substr(0, 3);
      text.remove_prefix(rewritten.size());
    }
    RewriteLine(text, resolve, rewritten);
    if (!in.eof()) rewritten += '\n';
    // Under `tail -f`, a line does not wait for the next.
    if (rewritten.size() >= kChunkSize || in.rdbuf()->in_avail() <= 0) {
      out << rewritten << std::flush;
      rewritten.clear();
    }
  }
  out << rewritten;
}

}  // namespace enforce::internal
