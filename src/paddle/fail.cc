// `what()` as Paddle writes it. Its Python callers match this text.

#define ENFORCE_INTERNAL_DEFINES_THROWERS

#include "src/core/fail.h"

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "enforce/internal/core/chain.h"
#include "enforce/internal/core/other_classes.h"
#include "enforce/internal/paddle/failure.h"
#include "src/format/format.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::paddle {

struct Access {
  static Message& MessageOf(ErrorSummary& summary) { return summary.message_; }
};

namespace {

// As an `ostream` in its default state does.
void PrintAsStream(Arg arg, Text& out) {
  const Value value(arg, 0);
  if (value.kind == ArgKind::kPointer && value.word == 0) {
    out << '0';
  } else {
    const bool is_byte =
        value.kind != ArgKind::kBool && value.kind <= ArgKind::kUnsigned && value.type.size == 1;
    if (is_byte) arg.type = &kArgType<char>;
    Format(value.is_real() ? "%g" : value.kind == ArgKind::kBool ? "%d" : "%s", {&arg, 1}, out);
  }
}

// If either cannot be streamed, both are left out.
void PrintOperands(const TwoOperands& operands, DetailsBody& details) {
  if (!operands.args()[0].type->streams || !operands.args()[1].type->streams) return;
  for (const Arg operand : operands.args()) {
    details.values[details.value_count++] =
        details.text.Written([&] { PrintAsStream(operand, details.text); });
  }
}

void WriteComparisonHint(const Operator& op, const Failure& failure, Draft& draft) {
  const auto& written = failure.site.operands;
  const DetailsBody& details = failure.details;
  Text& text = draft.text;
  Draft::OperandPieces operands[2];
  text << "\n  [Hint: Expected ";
  draft.texts[kCondition] =
      text.Written([&] { text << written[0] << ' ' << op.symbol << ' ' << written[1]; });
  text << ", but received ";
  for (std::size_t i = 0; i < 2; ++i) {
    if (i == 1) text << ' ' << op.opposite << ' ';
    operands[i].text = text.Add(written[i]);
    if (details.value_count != 0)
      operands[i].value = (text << ':').Add(details.text[details.values[i]]);
  }
  text << ".]";
  draft.operands.Append(operands, 2);
}

bool ShowsTrace() {
  const char* const text = std::getenv("FLAGS_call_stack_level");
  int level = 0;
  return text != nullptr && absl::SimpleAtoi(text, &level) && level > 1;
}

// The traceback, outermost call first, and then the summary.
std::string PrependTrace(const ErrorData& data) {
  const auto heading = [](const char* title, std::size_t width) {
    const std::string rule(width, '-');
    return absl::StrCat("\n", rule, "\n", title, "\n", rule, "\n");
  };
  std::string text = "\n" + heading("C++ Traceback (most recent call last):", 38);
  const std::vector<std::string> lines =
      absl::StrSplit(data.trace.ToString(), '\n', absl::SkipEmpty());
  for (auto line = lines.rbegin(); line != lines.rend(); ++line)
    absl::StrAppend(&text, *line, "\n");
  return absl::StrCat(text, heading("Error Message Summary:", 22), data[kWhat].data());
}

// All but `what()`, which has no place for the notes.
void WriteFields(const Failure& failure, Draft& draft) {
  const Site& site = failure.site;
  draft.SetLocation(site.file, site.line, site.function);
  if (site.kind == CheckKind::kCondition) draft.Set(kCondition, site.operands[0]);
  WriteNotes(failure.scopes, draft);
  draft.StartWhat();
}

void WriteEnd(const Site& site, Draft& draft) {
  if (ShowsTrace()) draft.write_with_trace = PrependTrace;
  draft.text << " (at " << site.file << ':' << site.line << ")\n";
}

void WriteWithPrefix(const Failure& failure, Draft& draft) {
  const Site& site = failure.site;
  Text& text = draft.text;
  WriteFields(failure, draft);
  const std::string_view name = CodeName(failure.code);
  if (ShowsTrace()) {
    text << name << ": ";
  } else {
    text << '(' << name.substr(0, name.rfind("Error")) << ") ";
  }
  draft.Set(kMessage, failure.message);
  if (const Operator* const op = OperatorOf(site.kind)) WriteComparisonHint(*op, failure, draft);
  if (site.kind == CheckKind::kNotNull)
    text << "\n  [Hint: " << site.operands[0] << " should not be null.]";
  WriteEnd(site, draft);
}

// For an `EnforceNotMet` that is made from a string.
void WriteWithoutPrefix(const Failure& failure, Draft& draft) {
  WriteFields(failure, draft);
  draft.Set(kMessage, failure.message);
  WriteEnd(failure.site, draft);
}

// For one that is made from another exception.
void WriteAfterCause(const Failure& failure, Draft& draft) {
  draft.Set(kMessage, failure.message);
  WriteFields(failure, draft);
  VisitChain(failure.cause, [&](const Link& first) {
    if (first.standard != nullptr) draft.text << first.standard->what();
    return false;
  });
  WriteEnd(failure.site, draft);
}

void WritePlainly(const Failure& failure, Draft& draft) {
  const Site& site = failure.site;
  WriteFields(failure, draft);
  draft.Set(kMessage, failure.message);
  if (failure.message.empty() && site.kind == CheckKind::kCondition) {
    draft.text << "Expected " << site.operands[0] << ", but it's not satisfied.";
  } else if (failure.message.empty()) {
    draft.text << "An error occurred.";
  }
  draft.text << "\n  [" << site.file << ':' << site.line << ']';
}

constexpr Wording kWithPrefix = {PrintOperands, WriteWithPrefix, Code::kUnknown};
constexpr Wording kWithoutPrefix = {PrintOperands, WriteWithoutPrefix, Code::kUnknown};
constexpr Wording kAfterCause = {PrintOperands, WriteAfterCause, Code::kUnknown};
constexpr Wording kPlain = {PrintOperands, WritePlainly, Code::kUnknown};

const Wording& WordingOf(const Message& message) {
  return MessageBody::ClassOf(message).is_chosen ? kWithPrefix : kWithoutPrefix;
}

ErrorState MakeErrorAt(Message& message, const char* file, int line, const Wording& wording,
                       const void* return_address) {
  Text site;
  site << static_cast<char>(CheckKind::kNone) << line << '\0';
  const auto [data, type] =
      BuildError(site.data(), file, "", message, nullptr, nullptr, wording, return_address);
  return {data, type->code};
}

}  // namespace

void Fail(const char* site, const char* file, const char* function, ErrorSummary&& summary) {
  Raise(site, file, function, Access::MessageOf(summary), nullptr, nullptr, kWithPrefix);
}

void FailPlainly(const char* site, const char* file, const char* function, ErrorSummary&& summary) {
  Raise(site, file, function, Access::MessageOf(summary), nullptr, nullptr, kPlain);
}

void Rules::ScalarOperands::Fail(const char* site, const char* file, const char* function,
                                 ErrorSummary&& summary) const {
  Raise(site, file, function, Access::MessageOf(summary), this, nullptr, kWithPrefix);
}

Rules::FailedCheck::FailedCheck(const ObjectOperands& operands) noexcept
    : internal::FailedCheck(MakeDetails(
          [&](DetailsBody& details) { paddle::PrintOperands(TwoOperands(operands), details); })) {}

Rules::FailedCheck::~FailedCheck() = default;

void Rules::FailedCheck::Fail(const char* site, const char* file, const char* function,
                              ErrorSummary&& summary) {
  Raise(site, file, function, Access::MessageOf(summary), nullptr, &details_, kWithPrefix);
}

Message Joined::Join(std::initializer_list<Arg> parts) noexcept {
  Text text;
  for (const Arg part : parts) PrintAsStream(part, text);
  return Message(text.view());
}

ENFORCE_INTERNAL_NOINLINE ErrorState MakeError(Message message, const char* file,
                                               int line) noexcept {
  return MakeErrorAt(message, file, line, WordingOf(message), ENFORCE_INTERNAL_RETURN_ADDRESS);
}

bool IsFailing() noexcept {
  bool is_handling_ours = false;
  VisitChain(std::current_exception(), [&](const Link& first) {
    is_handling_ours = first.standard != nullptr && ErrorIn(*first.standard) != nullptr;
    return false;
  });
  return is_handling_ours || std::uncaught_exceptions() > 0;
}

ENFORCE_INTERNAL_NOINLINE void Abort(Message message, const char* file, int line) noexcept {
  const Error error(
      MakeErrorAt(message, file, line, WordingOf(message), ENFORCE_INTERNAL_RETURN_ADDRESS));
  std::fputs(error.what(), stderr);
  std::abort();
}

ENFORCE_INTERNAL_NOINLINE ErrorState MakeError(const std::exception_ptr& cause, const char* file,
                                               int line) noexcept {
  Message message;
  VisitChain(cause, [&](const Link& first) {
    if (first.standard == nullptr) return false;
    if (const Error* const error = ErrorIn(*first.standard)) {
      message = Message(MessageClass{error->code()}, Arg(error->message()));
    } else {
      message = Message(first.standard->what());
    }
    return false;
  });
  message = std::move(message).CausedBy(cause);
  return MakeErrorAt(message, file, line, kAfterCause, ENFORCE_INTERNAL_RETURN_ADDRESS);
}

}  // namespace internal::paddle
ENFORCE_INTERNAL_END_NAMESPACE
