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

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

using std::string_view_literals::operator""sv;

void RefuseBySignature(std::string_view start) {
  constexpr std::pair<std::string_view, std::string_view> kSignatures[] = {
      {"\xFF\xFE", "UTF-16 or UTF-32; convert it with iconv"},
      {"\xFE\xFF", "UTF-16; convert it with iconv"},
      {"\0\0\xFE\xFF"sv, "UTF-32; convert it with iconv"},
      {"\x1F\x8B", "compressed with gzip; pipe it through zcat"},
      {"\x1F\x9D", "compressed with compress; pipe it through zcat"},
      {"\x28\xB5\x2F\xFD", "compressed with zstd; pipe it through zstdcat"},
      {"\3757zXZ", "compressed with xz; pipe it through xzcat"},
      {"\x5D\0\0"sv, "compressed with lzma; pipe it through lzcat"},
      {"BZh", "compressed with bzip2; pipe it through bzcat"},
      {"\x04\x22\x4D\x18", "compressed with lz4; pipe it through lz4cat"},
      {"\x02\x21\x4C\x18", "compressed with lz4; pipe it through lz4cat"},
      {"LZIP\x01", "compressed with lzip; pipe it through lzip -d"},
      {"\x89LZO", "compressed with lzop; pipe it through lzop -d"},
      {"\xFF\x06\0\0sNaPpY"sv, "compressed with Snappy; decompress it"},
      {"\x78\x01", "compressed with zlib; pipe it through pigz -d"},
      {"\x78\x9C", "compressed with zlib; pipe it through pigz -d"},
      {"\x78\xDA", "compressed with zlib; pipe it through pigz -d"},
      {"PK\x03\x04", "compressed in a zip archive; pipe it through funzip"},
      {"7z\xBC\xAF", "compressed in a 7z archive; extract it"},
      {"Rar!\x1A", "compressed in a RAR archive; extract it"},
  };
  // A skippable frame, as pzstd writes, starts with any of 16 bytes.
  if (start.size() > 3 && start.substr(1, 3) == "*M\x18") start = "\x28\xB5\x2F\xFD";
  // zlib's middle levels start as a text might.
  const auto is_binary = [](unsigned char c) { return c < '\t'; };
  if (start.starts_with("x^") && std::any_of(start.begin(), start.end(), is_binary))
    start = "\x78\x9C";
  for (const auto& [signature, problem] : kSignatures) {
    ENFORCE_NE(start.substr(0, signature.size()), signature,
               errors::InvalidArgument("the log is %s", problem));
  }
}

// Such text may have no byte order mark, and may be appended to a narrow log. This finds the `+0x`
// of a frame in it, in either byte order.
void RefuseWideFrames(std::string_view text) {
  if (!text.contains('\0')) return;
  for (const auto& [mark, bits] : {std::pair("+\0000\0x"sv, 16), {"+\0\0\0000\0\0\0x"sv, 32}}) {
    ENFORCE_EQ(text.find(mark), std::string_view::npos,
               errors::InvalidArgument("the log is UTF-%d; convert it with iconv", bits));
  }
}

// Appends what has arrived, and waits only if nothing has. Returns false at the end.
bool ReadSome(std::istream& in, std::string& text) {
  if (in.peek() == std::istream::traits_type::eof()) return false;
  const std::size_t size = text.size();
  const std::streamsize count = std::max<std::streamsize>(in.rdbuf()->in_avail(), 1);
  text.resize(size + static_cast<std::size_t>(count));
  in.read(&text[size], count);
  return true;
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
    if (after.starts_with(mark) ||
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
  std::string unread;
  std::string rewritten;
  for (bool first = true, more = true; more;) {
    const std::size_t searched = unread.size();
    more = ReadSome(in, unread);
    if (more && unread.find('\n', searched) == std::string::npos) continue;
    const std::size_t finished = more ? unread.rfind('\n') + 1 : unread.size();
    std::string_view text(unread.data(), finished);
    if (std::exchange(first, false)) {
      RefuseBySignature(unread);
      // A byte order mark is no part of the line's prefix.
      if (text.starts_with("\xEF\xBB\xBF")) rewritten = text.substr(0, 3);
      text.remove_prefix(rewritten.size());
    }
    RefuseWideFrames(text);
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
      end = text.find('\n');
      RewriteLine(text.substr(0, end), resolve, rewritten);
      if (end != std::string_view::npos) rewritten += '\n';
    }
    out << rewritten << std::flush;
    rewritten.clear();
    unread.erase(0, finished);
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
