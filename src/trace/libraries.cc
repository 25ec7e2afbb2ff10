#include "src/trace/libraries.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "enforce/internal/platform/paths.h"
#include "src/trace/frame_text.h"
#include "src/trace/startup.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// A template's name has its result's type before it.
std::string_view WithoutResultType(std::string_view name) {
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const std::string_view before = name.substr(start, i - start);
    const bool has_parameters =
        name[i] == '(' && !before.empty() && before != "decltype" && !before.ends_with("::");
    if (depth == 0 && (has_parameters || before.ends_with("operator"))) break;
    if (name[i] == '<' || name[i] == '(') ++depth;
    if (name[i] == '>' || name[i] == ')') --depth;
    if (depth == 0 && name[i] == ' ') start = i + 1;
  }
  return name.substr(start);
}

}  // namespace

bool HasPrefix(const Frame& frame, std::string_view prefixes) {
  if (prefixes.empty()) return false;
  const std::string_view function = WithoutResultType(frame.function);
  while (!prefixes.empty()) {
    prefixes.remove_prefix(std::min(prefixes.find_first_not_of(", "), prefixes.size()));
    const std::string_view prefix = prefixes.substr(0, prefixes.find(','));
    prefixes.remove_prefix(prefix.size());
    if (!prefix.empty() && (function.starts_with(prefix) || frame.file.starts_with(prefix) ||
                            BaseName(frame.module).starts_with(prefix)))
      return true;
  }
  return false;
}

std::string TextOf(const StackTrace& trace, std::string_view prefixes) {
  const TraceData* const data = TraceData::Of(trace);
  if (data == nullptr) return {};
  std::string text;
  text.reserve(128 * trace.size());
  if (data->remote() != nullptr) absl::StrAppend(&text, kRemoteRemark, "\n");
  std::vector<std::size_t> library_lines;  // Where each starts.
  text.resize(VisitProgramFrames(*data, [&](std::size_t index, const Frame& frame) {
    if (!prefixes.empty() && (HasPrefix(frame, prefixes) || IsInStandardLibrary(frame)))
      library_lines.push_back(text.size());
    AppendFrame(index, frame, text);
    text += '\n';
    return text.size();
  }));
  std::erase_if(library_lines, [&](std::size_t start) { return start >= text.size(); });
  for (std::size_t end = library_lines.size(), begin = 0; end > 0; end = begin) {
    begin = end - 1;
    while (begin > 0 && text.find('\n', library_lines[begin - 1]) + 1 == library_lines[begin])
      --begin;
    if (const std::size_t count = CountFolded(end - begin)) {
      text.replace(library_lines[begin], library_lines[end - 1] - library_lines[begin],
                   absl::StrCat("... ", count, " frames in libraries\n"));
    }
  }
  if (trace.truncated()) absl::StrAppend(&text, kCutRemark, trace.size(), " frames)\n");
  return text;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
