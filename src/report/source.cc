#include "src/report/source.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "enforce/trace.h"
#include "src/format/text.h"
#include "src/trace/modules/module.h"
#include "src/trace/symbols/symbolizer.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr int kLinesAround = 2;
constexpr std::size_t kMaxLineSize = 200;
constexpr std::uintmax_t kMaxFileSize = std::uintmax_t{64} << 20;

bool IsSlash(char c) { return c == '/' || c == '\\'; }

bool EndsWithPath(std::string_view whole, std::string_view end) {
  return whole.size() > end.size() && IsSlash(whole[whole.size() - end.size() - 1]) &&
         std::equal(end.rbegin(), end.rend(), whole.rbegin(),
                    [](char a, char b) { return a == b || (IsSlash(a) && IsSlash(b)); });
}

// `__FILE__` may be relative to where the compiler ran, which only debug info knows. A file of that
// name in the current folder may be any file.
std::string FindSource(const Error& error) try {
  std::string path = error.location().file;
  std::string module;
  bool is_first = true;
  if (!error.trace().empty()) {
    VisitFrames(*TraceData::Of(error.trace()), 0, 1,
                [&](std::size_t /*index*/, const Frame& frame) {
                  if (!std::exchange(is_first, false)) return;
                  module = frame.module;
                  if (EndsWithPath(frame.file, path)) path = frame.file;
                });
  }
  if (char buffer[1024]; is_first) module = ExecutablePath(buffer);
  namespace fs = std::filesystem;
  std::error_code ignored;  // Each failure gives a size or a time that does not pass.
  const bool usable = fs::path(path).has_root_directory() &&
                      fs::file_size(path, ignored) <= kMaxFileSize &&
                      fs::last_write_time(path, ignored) <= fs::last_write_time(module, ignored);
  return usable ? path : "";
} catch (const std::system_error&) {  // Windows refuses a name that is not text.
  return "";
}

}  // namespace

void WriteSource(const Error& error, Page& page) {
  const int check = error.location().line;
  std::ifstream file(FindSource(error));
  std::string line;
  bool first = true;
  for (int number = 1; number - kLinesAround <= check && std::getline(file, line); ++number) {
    if (number + kLinesAround < check) continue;
    if (std::exchange(first, false)) page.Write("\n");
    const absl::string_view trimmed =
        absl::StripPrefix(absl::StripTrailingAsciiWhitespace(line), "\xEF\xBB\xBF");
    const std::string_view shown = Clip({trimmed.data(), trimmed.size()}, kMaxLineSize);
    const bool is_check = number == check;
    page.Write(
        absl::StrFormat("  %c %4d |%s", is_check ? '>' : ' ', number, shown.empty() ? "" : " "),
        is_check ? Page::Style::kRed : Page::Style::kFaint);
    page.Write(shown, is_check ? Page::Style::kBold : Page::Style::kPlain);
    page.Write(shown.size() < trimmed.size() ? kCutMark : "").Write("\n");
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
