#include "src/report/source.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "enforce/trace.h"
#include "src/format/text.h"
#include "src/platform/cancellation.h"
#include "src/platform/file.h"
#include "src/trace/modules/module.h"
#include "src/trace/symbols/symbolizer.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr int kLinesAround = 2;
constexpr std::size_t kMaxLineSize = 200;
constexpr std::uint64_t kMaxFileSize = std::uint64_t{64} << 20;

bool IsSlash(char c) { return c == '/' || c == '\\'; }

bool IsAbsolute(std::string_view path) {
  return (!path.empty() && IsSlash(path[0])) || (path.size() > 2 && path[1] == ':');
}

bool EndsWithPath(std::string_view whole, std::string_view end) {
  return whole.size() > end.size() && IsSlash(whole[whole.size() - end.size() - 1]) &&
         std::equal(end.rbegin(), end.rend(), whole.rbegin(),
                    [](char a, char b) { return a == b || (IsSlash(a) && IsSlash(b)); });
}

// Where a check is, and what is known of the binary that has it.
struct Provenance {
  explicit Provenance(const Error& error) : source(error.location().file) {
    const TraceData* const trace = error.trace().empty() ? nullptr : TraceData::Of(error.trace());
    if (char buffer[1024]; trace == nullptr) {
      binary = ExecutablePath(buffer);
      return;
    }
    const Mapping* const mapping = trace->remote() == nullptr ? trace->mapping(0) : nullptr;
    if (mapping != nullptr) loaded_at = mapping->module->loaded_at;
    bool is_first = true;
    VisitFrames(*trace, 0, 1, [&](std::size_t /*index*/, const Frame& frame) {
      if (!std::exchange(is_first, false)) return;
      // `__FILE__` may be relative to where the compiler ran, which only debug info knows.
      if (EndsWithPath(frame.file, source)) source = frame.file;
      // A plugin may be rebuilt before it is first on a stack. Then it gives no lines.
      if (mapping != nullptr && (mapping->module->permanent || !frame.file.empty()))
        binary = frame.module;
    });
  }

  // Whether the dates show that the binary was built from a source of that date. A relative path
  // may lead to any file.
  bool WasBuiltAfter(std::int64_t modified) const {
    const std::int64_t built = IsAbsolute(source) ? File(binary.c_str()).Stamp().modified : 0;
    return built != 0 && modified <= built && built <= loaded_at;
  }

  std::string source;
  std::string binary;
  std::int64_t loaded_at = StartOfProcess();
};

// Passes most of what comes before line `first`. A count over a fixed size needs no branches.
void SkipTowards(int first, int& number, std::string_view& text) {
  constexpr std::size_t kStep = 128;
  for (; text.size() >= kStep; text.remove_prefix(kStep)) {
    std::uint8_t ends = 0;
    for (std::size_t i = 0; i < kStep; ++i)
      ends = static_cast<std::uint8_t>(ends + (text[i] == '\n' ? 1 : 0));
    if (number + ends >= first) return;
    number += ends;
  }
}

std::vector<std::string> ReadLines(const File& file, int first, int last) {
  std::vector<std::string> lines;
  lines.reserve(2 * kLinesAround + 1);
  std::uint64_t offset = 0;
  char room[8192];
  for (int number = 1; number <= last;) {
    std::string_view rest(room, file.Read(offset, room, sizeof(room)));
    if (rest.empty()) break;
    offset += rest.size();
    for (SkipTowards(first, number, rest); !rest.empty() && number <= last;) {
      const std::size_t end = std::min(rest.find('\n'), rest.size());
      if (number >= first) {
        lines.resize(static_cast<std::size_t>(number - first) + 1);
        lines.back() += rest.substr(0, end);
      }
      if (end < rest.size()) ++number;
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  }
  return lines;
}

void AppendWithoutSpaces(std::string_view text, std::string& out) {
  for (const char c : text) {
    if (!absl::ascii_isspace(static_cast<unsigned char>(c))) out += c;
  }
}

// Whether the arguments of the error's check start in `lines[index]`.
bool HasCheck(const Error& error, const std::vector<std::string>& lines, std::size_t index) {
  std::string code;
  AppendWithoutSpaces(lines[index], code);
  const std::size_t line_size = code.size();
  while (++index < lines.size()) AppendWithoutSpaces(lines[index], code);

  std::string condition = "(";
  AppendWithoutSpaces(error.condition(), condition);
  std::string operands;
  for (const Operand& operand : error.operands())
    AppendWithoutSpaces(operand.text, operands += operands.empty() ? '(' : ',');
  const auto has = [&](const std::string& arguments) {
    return arguments.size() > 1 &&
           std::min(code.find(arguments + ','), code.find(arguments + ')')) < line_size;
  };
  return has(condition) || has(operands);
}

}  // namespace

void WriteSource(const Error& error, Page& page) {
  const int check = error.location().line;
  if (check < 1 || static_cast<std::uint64_t>(check) > kMaxFileSize) return;
  const CancellationGuard guard;
  const Provenance provenance(error);
  const File file(provenance.source.c_str());
  const FileStamp stamp = file.Stamp();
  if (stamp.size > kMaxFileSize || stamp.modified > provenance.loaded_at) return;
  int number = std::max(check - kLinesAround, 1);
  const std::vector<std::string> lines = ReadLines(file, number, check + kLinesAround);
  const auto index = static_cast<std::size_t>(check - number);
  if (index >= lines.size() ||
      !(HasCheck(error, lines, index) || provenance.WasBuiltAfter(stamp.modified)))
    return;

  page.Write("\n");
  for (const std::string& line : lines) {
    const absl::string_view trimmed =
        absl::StripPrefix(absl::StripTrailingAsciiWhitespace(line), "\xEF\xBB\xBF");
    const std::string_view shown = Clip({trimmed.data(), trimmed.size()}, kMaxLineSize);
    const bool is_check = number == check;
    page.Write(
        absl::StrFormat("  %c %4d |%s", is_check ? '>' : ' ', number++, shown.empty() ? "" : " "),
        is_check ? Page::Style::kRed : Page::Style::kFaint);
    page.Write(shown, is_check ? Page::Style::kBold : Page::Style::kPlain);
    page.Write(shown.size() < trimmed.size() ? kCutMark : "").Write("\n");
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
