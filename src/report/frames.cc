#include "src/report/frames.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "src/trace/frame_text.h"
#include "src/trace/libraries.h"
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
  std::size_t place;  // Its line, or else its offset.
  bool has_file;
  bool is_in_library;
  bool is_in_framework;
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
Fold FindRecursion(const Lines& lines, std::string_view text, std::size_t at) {
  constexpr std::size_t kMaxPeriod = 16;
  const auto is_same = [&](const Line& a, const Line& b) {
    return a.place == b.place &&
           text.substr(a.name, a.rest - a.name) == text.substr(b.name, b.rest - b.name);
  };
  for (std::size_t period = 1; period <= std::min(at, kMaxPeriod); ++period) {
    std::size_t end = at;
    while (end < lines.size() && is_same(lines[end], lines[end - period])) ++end;
    if (end - at >= 3 * period) {
      const std::size_t times = (end - at) / period;
      return {times * period,
              absl::StrCat(period == 1 ? "the frame above repeats "
                                       : absl::StrCat("the ", period, " frames above repeat "),
                           times, " more times")};
    }
  }
  return {};
}

Fold FindLibraryRun(const Lines& lines, std::size_t at) {
  std::size_t end = at;
  bool is_standard = true;
  for (; end < lines.size() && lines[end].is_in_library; ++end)
    is_standard &= !lines[end].is_in_framework;
  const std::size_t count = CountFolded(end - at);
  if (count == 0) return {};
  return {count, absl::StrCat(count, is_standard ? " frames in the standard library"
                                                 : " frames in libraries")};
}

// Whether the `<` or `>` at `at` is part of an operator's name.
bool IsInOperator(std::string_view name, std::size_t at) {
  constexpr std::string_view kWord = "operator";
  const std::size_t end = name.find_last_not_of("<>-=", at) + 1;
  return end >= kWord.size() && name[end - 1] == 'r' &&
         name.substr(end - kWord.size(), kWord.size()) == kWord;
}

// Visits each list of template arguments, without its brackets, down to a depth. Returns whether
// the brackets match.
constexpr std::size_t kMaxDepth = 4;
template <class Visit>
bool ForEachArgumentList(std::string_view name, Visit visit) {
  std::size_t begins[kMaxDepth] = {};
  std::size_t depth = 0;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if ((name[i] != '<' && name[i] != '>') || IsInOperator(name, i)) continue;
    if (name[i] == '<') {
      if (depth++ < kMaxDepth) begins[depth - 1] = i + 1;
    } else if (depth > 0 && --depth < kMaxDepth) {
      visit(depth, begins[depth], i);
    }
  }
  return depth == 0;
}

// Leaves out what hides the function's own name, which is all of `text` from `start` on.
void Shorten(std::size_t start, std::string& text) {
  constexpr std::size_t kLine = 100;
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  constexpr std::string_view kDots = "...";
  for (std::size_t at = start; (at = text.find(kAnonymous, at)) != std::string::npos;) {
    text.erase(at, kAnonymous.size());
  }
  if (text.size() - start <= kLine) return;
  const std::string name = text.substr(start);
  std::size_t sizes[kMaxDepth];  // If the lists at each depth are left out.
  std::fill_n(sizes, kMaxDepth, name.size());
  if (!ForEachArgumentList(name, [&](std::size_t depth, std::size_t begin, std::size_t end) {
        sizes[depth] += kDots.size() - (end - begin);
      }))
    return;
  std::size_t cut = kMaxDepth - 1;
  while (cut > 0 && sizes[cut] > kLine) --cut;
  text.resize(start);
  std::size_t kept_from = 0;
  ForEachArgumentList(name, [&](std::size_t depth, std::size_t begin, std::size_t end) {
    if (depth != cut) return;
    text.append(name, kept_from, begin - kept_from).append(kDots);
    kept_from = end;
  });
  text.append(name, kept_from);
}

Line AddLine(std::size_t index, const Frame& frame, std::string_view fold, std::string& text) {
  const std::size_t begin = text.size();
  AppendFrameName(index, frame, text);
  const std::size_t name = text.find(' ', begin) + 1;
  Shorten(name, text);
  const std::size_t rest = text.size();
  AppendFramePlace(frame, text);
  const bool has_file = !frame.file.empty();
  const std::size_t place = has_file ? static_cast<std::size_t>(frame.line) : frame.offset;
  const bool is_in_framework = HasPrefix(frame, fold);
  return {begin,          name,  rest,     text.size(),
          index,          place, has_file, is_in_framework || IsInStandardLibrary(frame),
          is_in_framework};
}

// Inlined calls share their caller's number, which is shown once. An unresolved frame always has
// it, for `enforce-symbolize`.
void WriteLine(const Line& line, std::string_view text, bool has_number, Page& page) {
  const auto part = [&](std::size_t from, std::size_t to) { return text.substr(from, to - from); };
  has_number = has_number || !line.has_file;
  page.text().append(2 + (has_number ? 0 : line.name - line.begin), ' ');
  if (has_number) page.Write(part(line.begin, line.name), Page::Style::kFaint);
  page.Write(part(line.name, line.rest),
             line.is_in_library ? Page::Style::kFaint : Page::Style::kCyan);
  page.Write(part(line.rest, line.end)).text() += '\n';
}

void WriteRemark(const std::string& remark, Page& page) {
  page.Write("  ... " + remark, Page::Style::kFaint).Write("\n");
}

}  // namespace

void WriteFrames(const StackTrace& trace, const StackTrace& shown, const ReportOptions& options,
                 Page& page) {
  std::size_t max_lines = options.max_frames;
  if (trace.empty() || max_lines == 0) return;
  Lines lines;
  lines.reserve(2 * trace.size());
  std::string text;
  text.reserve(128 * trace.size());
  lines.resize(
      VisitProgramFrames(*TraceData::Of(trace), [&](std::size_t index, const Frame& frame) {
        lines.push_back(AddLine(index, frame, options.fold, text));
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
    Fold fold = FindRecursion(lines, text, at);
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
