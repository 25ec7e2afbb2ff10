#include "src/report/source.h"

#include <sys/stat.h>

#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "enforce/trace.h"
#include "src/format/text.h"

namespace enforce::internal {
namespace {

constexpr int kLinesAround = 2;
constexpr std::size_t kMaxLineSize = 200;
constexpr off_t kMaxFileSize = off_t{64} << 20;

// `__FILE__` may be relative to where the compiler ran, which debug info knows.
std::string FindSource(const Error& error) {
  std::string path = error.location().file;
  std::string module = "/proc/self/exe";
  bool is_first = true;
  VisitInnermostFrames(error.trace(), 1, [&](const FrameView& frame) {
    if (!std::exchange(is_first, false)) return;
    module = frame.module;
    if (!path.empty() && absl::EndsWith(std::string(frame.file), path)) path = frame.file;
  });
  struct stat source = {};
  struct stat binary = {};
  const bool usable = stat(path.c_str(), &source) == 0 && S_ISREG(source.st_mode) &&
                      source.st_size <= kMaxFileSize && stat(module.c_str(), &binary) == 0 &&
                      source.st_mtime <= binary.st_mtime;
  return usable ? path : "";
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

}  // namespace enforce::internal
