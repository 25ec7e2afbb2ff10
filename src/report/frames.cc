#include "src/report/frames.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "src/trace/frame_text.h"
#include "src/trace/startup.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// A frame, as offsets into the text of all frames: its number, its function, and the rest.
struct Line {
  std::size_t begin;
  std::size_t name;
  std::size_t rest;
  std::size_t end;
  std::size_t index;
  std::size_t call;  // A hash of the function and the place, which finds recursion.
  bool has_file;
  bool is_in_library;
};
using Lines = std::vector<Line>;

// How many of the innermost addresses are not shared with `shown`.
std::size_t CountOwn(const StackTrace& trace, const StackTrace& shown) {
  if (trace.truncated() || shown.truncated() || trace.address(0) == 0) return trace.size();
  std::size_t own = trace.size();
  for (std::size_t theirs = shown.size();
       own > 1 && theirs > 0 && trace.address(own - 1) == shown.address(theirs - 1); --theirs) {
    --own;
  }
  return own;
}

// Lines that one remark stands for.
struct Fold {
  std::size_t size = 0;
  std::string remark;
};

// The repeats, from `at` on, of the few lines before it.
Fold FindRecursion(const Lines& lines, std::size_t at) {
  constexpr std::size_t kMaxPeriod = 16;
  for (std::size_t period = 1; period <= std::min(at, kMaxPeriod); ++period) {
    std::size_t end = at;
    while (end < lines.size() && lines[end].call == lines[end - period].call) ++end;
    if (const std::size_t times = (end - at) / period; times >= 3) {
      return {times * period,
              absl::StrCat(period == 1 ? "the frame above repeats "
                                       : absl::StrCat("the ", period, " frames above repeat "),
                           times, " more times")};
    }
  }
  return {};
}

// All of a run but the last, which is the one that the program called.
Fold FindLibraryRun(const Lines& lines, std::size_t at) {
  std::size_t end = at;
  while (end < lines.size() && lines[end].is_in_library) ++end;
  if (end - at < 3) return {};
  return {end - at - 1, absl::StrCat(end - at - 1, " frames in the standard library")};
}

// Whether the `<` or `>` at `at` is part of an operator's name.
bool IsInOperator(std::string_view name, std::size_t at) {
  constexpr std::string_view kWord = "operator";
  const std::size_t end = name.find_last_not_of("<>-=", at) + 1;
  return end >= kWord.size() && name[end - 1] == 'r' &&
         name.substr(end - kWord.size(), kWord.size()) == kWord;
}

// Leaves out what hides the function's own name, which is all of `text` from `start` on.
void Shorten(std::size_t start, std::string& text) {
  constexpr std::size_t kLine = 100;
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  for (std::size_t at = start; (at = text.find(kAnonymous, at)) != std::string::npos;) {
    text.erase(at, kAnonymous.size());
  }
  if (text.size() - start <= kLine) return;
  std::string name = text.substr(start);
  // The deepest template arguments go first.
  for (int deepest = 4; deepest > 0 && name.size() > kLine; --deepest) {
    std::string shorter;
    std::size_t kept_from = 0;
    int depth = 0;
    for (std::size_t i = 0; i < name.size(); ++i) {
      if ((name[i] != '<' && name[i] != '>') || IsInOperator(name, i)) continue;
      if (name[i] == '<' && ++depth == deepest) {
        shorter.append(name, kept_from, i + 1 - kept_from).append("...");
      } else if (name[i] == '>' && depth > 0 && depth-- == deepest) {
        kept_from = i;
      }
    }
    if (depth == 0 && !shorter.empty()) name = std::move(shorter.append(name, kept_from));
  }
  text.replace(start, std::string::npos, name);
}

Line AddLine(std::size_t index, const Frame& frame, std::string& text) {
  const std::size_t begin = text.size();
  AppendFrameName(index, frame, text);
  const std::size_t name = text.find(' ', begin) + 1;
  Shorten(name, text);
  const std::size_t rest = text.size();
  AppendFramePlace(frame, text);
  const bool has_file = !frame.file.empty();
  const std::hash<std::string> hash;
  const std::size_t call = hash(frame.function) * 31 + hash(frame.module) +
                           (has_file ? static_cast<std::size_t>(frame.line) : frame.offset);
  return {begin, name, rest, text.size(), index, call, has_file, IsInStandardLibrary(frame)};
}

// Inlined calls share their caller's number, which is shown once. An unresolved frame always has
// it, for `enforce-symbolize`.
void WriteLine(const Line& line, std::string_view text, bool has_number, Page& page) {
  const auto part = [&](std::size_t from, std::size_t to) { return text.substr(from, to - from); };
  page.Write("  ");
  has_number || !line.has_file ? page.Write(part(line.begin, line.name), Page::Style::kFaint)
                               : page.Write(std::string(line.name - line.begin, ' '));
  page.Write(part(line.name, line.rest),
             line.is_in_library ? Page::Style::kFaint : Page::Style::kCyan);
  page.Write(part(line.rest, line.end)).Write("\n");
}

void WriteRemark(const std::string& remark, Page& page) {
  page.Write("  ... " + remark, Page::Style::kFaint).Write("\n");
}

}  // namespace

void WriteFrames(const StackTrace& trace, const StackTrace& shown, std::size_t max_lines,
                 Page& page) {
  if (trace.empty() || max_lines == 0) return;
  Lines lines;
  lines.reserve(2 * trace.size());
  std::string text;
  text.reserve(128 * trace.size());
  lines.resize(
      VisitProgramFrames(*TraceData::Of(trace), [&](std::size_t index, const Frame& frame) {
        lines.push_back(AddLine(index, frame, text));
        return lines.size();
      }));
  const std::size_t all = lines.size();
  const std::size_t own = CountOwn(trace, shown);
  while (!lines.empty() && lines.back().index >= own) lines.pop_back();

  page.Write("\n");
  if (TraceData::Of(trace)->remote() != nullptr) page.Write("  ").Write(kRemoteRemark).Write("\n");
  std::size_t at = 0;
  std::size_t numbered = SIZE_MAX;
  for (; at < lines.size() && max_lines > 0; --max_lines) {
    Fold fold = FindRecursion(lines, at);
    if (fold.size == 0) fold = FindLibraryRun(lines, at);
    fold.size == 0 ? WriteLine(lines[at], text,
                               std::exchange(numbered, lines[at].index) != lines[at].index, page)
                   : WriteRemark(fold.remark, page);
    at += std::max<std::size_t>(fold.size, 1);
  }
  if (at < lines.size()) {
    WriteRemark(absl::StrCat(all - at, " more"), page);
  } else if (at < all) {
    WriteRemark(absl::StrCat(all - at, " more, as above"), page);
  }
  if (trace.truncated()) WriteRemark(absl::StrCat("(cut after ", trace.size(), " frames)"), page);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
