#include "src/error/paddle_what.h"

#include <cstddef>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "src/error/context.h"
#include "src/error/evidence.h"
#include "src/format/format.h"

namespace enforce::internal {
namespace {

void WriteComparisonHint(const Site& site, const Operator& op, const Failure& failure,
                         Draft& draft) {
  Text& text = draft.text;
  Draft::OperandPieces operands[2];
  text << "\n  [Hint: Expected ";
  draft.condition = text.Written(
      [&] { text << site.operands[0] << ' ' << op.symbol << ' ' << site.operands[1]; });
  text << ", but received ";
  for (std::size_t i = 0; i < 2; ++i) {
    if (i == 1) text << ' ' << op.opposite << ' ';
    operands[i].text = text.Add(site.operands[i]);
    if (failure.evidence == nullptr && failure.operand_count == 0) continue;
    text << ':';
    operands[i].value = failure.evidence != nullptr
                            ? text.Add(failure.evidence->values[i])
                            : text.Written([&] { PrintAsStream(failure.args[i], text); });
  }
  text << ".]";
  draft.operands.Append(operands, 2);
}

}  // namespace

bool PaddleShowsTrace() {
  const char* const text = std::getenv("FLAGS_call_stack_level");
  int level = 0;
  return text != nullptr && absl::SimpleAtoi(text, &level) && level > 1;
}

void WritePaddleWhat(const Site& site, const Failure& failure, Code code, Draft& draft) {
  Text& text = draft.text;
  draft.SetLocation(site.file, site.line, site.function);
  draft.condition = text.Add(site.condition);
  WriteNotes(draft);
  draft.StartWhat();
  const std::string_view name = CodeName(code);
  if (draft.shown_trace == ShownTrace::kAsPaddle) {
    text << name << ": ";
  } else {
    text << '(' << name.substr(0, name.rfind("Error")) << ") ";
  }
  draft.message = text.Add(*failure.paddle_message);
  if (const Operator* const op = OperatorOf(site.check))
    WriteComparisonHint(site, *op, failure, draft);
  if (site.check == Check::kNotNull)
    text << "\n  [Hint: " << site.operands[0] << " should not be null.]";
  text << " (at " << site.file << ':' << site.line << ")\n";
}

std::string PaddleWhatWithTrace(const ErrorData& data) {
  const auto heading = [](const char* title, std::size_t width) {
    const std::string rule(width, '-');
    return absl::StrCat("\n", rule, "\n", title, "\n", rule, "\n");
  };
  std::string text = "\n" + heading("C++ Traceback (most recent call last):", 38);
  const std::vector<std::string> lines =
      absl::StrSplit(data.trace.ToString(), '\n', absl::SkipEmpty());
  for (auto line = lines.rbegin(); line != lines.rend(); ++line)
    absl::StrAppend(&text, *line, "\n");
  return absl::StrCat(text, heading("Error Message Summary:", 22), data.what.data());
}

void PrintAsStream(const Arg& arg, Text& out) {
  const bool real = arg.type >= Arg::Type::kFloat && arg.type <= Arg::Type::kLongDouble;
  if (arg.type == Arg::Type::kPointer && arg.pointer == nullptr) {
    out << '0';
  } else {
    Format(real ? "%g" : arg.type == Arg::Type::kBool ? "%d" : "%s", {&arg, 1}, out);
  }
}

}  // namespace enforce::internal
