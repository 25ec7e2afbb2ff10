// Writes `what()`: the class, the message and the place, then what the check received, then the
// notes.

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "src/core/fail.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// `0` to `2` stand for the operands, and `@` for the operator.
struct Patterns {
  std::string_view expected;
  std::string_view received;
};

Patterns PatternsOf(CheckKind kind) {
  switch (kind) {
    case CheckKind::kNear:
      return {"|0 - 1| <= 2", "0 and 1, with a tolerance of 2"};
    case CheckKind::kNotNull:
      return {"0 != nullptr", "nullptr"};
    case CheckKind::kIndex:
      return {"\\0 <= 0 < 1", "index 0 for size 1"};
    case CheckKind::kNarrow:
      return {"0 to fit in 1", "0"};
    case CheckKind::kCondition:
      return {"0", ""};
    default:
      return {"0 @ 1", "0 @ 1"};
  }
}

template <class WriteOperand>
void Expand(std::string_view pattern, std::string_view symbol, Text& out, WriteOperand write) {
  const auto is_special = [](char c) { return (c >= '0' && c <= '2') || c == '@' || c == '\\'; };
  for (const char *next = pattern.data(), *end = next + pattern.size(); next != end; ++next) {
    const char* const plain = std::exchange(next, std::find_if(next, end, is_special));
    out << std::string_view(plain, static_cast<std::size_t>(next - plain));
    if (next == end) break;
    if (*next == '@') {
      out << symbol;
    } else if (*next == '\\') {
      out << *++next;
    } else {
      write(static_cast<std::size_t>(*next - '0'));
    }
  }
}

void ExplainCheck(const Site& site, const DetailsBody& details, Draft& draft) {
  const Patterns patterns = PatternsOf(site.kind);
  const Operator* const op = OperatorOf(site.kind);
  Text& text = draft.text;
  Draft::OperandPieces pieces[kMaxOperands];
  text << "\n  Expected ";
  draft.texts[kCondition] = text.Written([&] {
    Expand(patterns.expected, op != nullptr ? op->symbol : "", text,
           [&](std::size_t i) { pieces[i].text = text.Add(site.operands[i]); });
  });
  if (site.kind == CheckKind::kCondition) text << ", but it is false";
  if (details.value_count == 0 && site.kind != CheckKind::kNotNull) return;
  // A NaN fails `<` without satisfying `>=`.
  const bool ordered = site.kind == CheckKind::kEqual || !details.has_nan;
  text << ", but received ";
  Expand(patterns.received, op != nullptr && ordered ? op->opposite : "and", text,
         [&](std::size_t i) { pieces[i].value = text.Add(details.text[details.values[i]]); });
  draft.operands.Append(pieces, details.value_count);
}

void ExplainStatus(const Site& site, const DetailsBody& details, Draft& draft) {
  Text& text = draft.text;
  text << "\n  ";
  const Piece call = text.Add(site.operands[0]);
  if (draft.texts[kCondition].empty()) draft.texts[kCondition] = call;
  if (details.origin == &kOurOrigin) {
    text << " failed";
    return;
  }
  if (!call.empty()) text << " failed with ";
  draft.Set(kNativeName, details.text[details.native_name]);
  if (!details.native_name.empty()) text << " (";
  draft.Set(kVendor, details.text[details.vendor]);
  text << (details.vendor.empty() ? "error " : " error ") << details.native_code;
  if (!details.native_name.empty()) text << ')';
  // With no message, the first line has the description.
  if (!details.description.empty() && !draft.texts[kMessage].empty()) {
    text << ": " << details.text[details.description];
  }
}

// `CHECK(false) << ...`, which stands for `LOG(FATAL)`, has expected nothing.
bool AlwaysFails(const Failure& failure) {
  return failure.site.kind == CheckKind::kCondition && failure.site.operands[0] == "false" &&
         !failure.message.empty();
}

std::string_view DefaultMessage(const Failure& failure) {
  if (failure.site.kind == CheckKind::kNone) return "no message";
  if (failure.site.kind != CheckKind::kStatus) return "check failed";
  const DetailsBody& details = failure.details;
  return details.description.empty() ? "call failed" : details.text[details.description];
}

}  // namespace

void WritePlace(const Site& site, Text& out) {
  if (!site.file.empty()) out << " (at " << BaseName(site.file) << ':' << site.line << ')';
}

void WriteExplanation(const Failure& failure, Draft& draft) {
  if (failure.site.kind == CheckKind::kStatus) {
    ExplainStatus(failure.site, failure.details, draft);
  } else if (failure.site.kind != CheckKind::kNone && !AlwaysFails(failure)) {
    ExplainCheck(failure.site, failure.details, draft);
  }
}

void WriteUsualWhat(const Failure& failure, Draft& draft) {
  const Site& site = failure.site;
  draft.SetLocation(site.file, site.line, site.function);
  draft.StartWhat();
  draft.text << CodeName(failure.code) << ": ";
  draft.Set(kMessage, failure.message);
  if (failure.message.empty()) draft.text << DefaultMessage(failure);
  WritePlace(site, draft.text);
  WriteExplanation(failure, draft);
  draft.text << failure.details.lines.view();
  WriteNotes(failure.scopes, draft);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
