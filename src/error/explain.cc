#include "src/error/explain.h"

#include <cmath>
#include <cstddef>
#include <string_view>

#include "src/error/evidence.h"
#include "src/format/value.h"

namespace enforce::internal {
namespace {

// How a check is worded. `0` to `2` stand for the operands, and `@` for the operator.
struct Wording {
  std::string_view expected;
  std::string_view received;
};

Wording WordingOf(Check check) {
  switch (check) {
    case Check::kCondition:
      return {"", ""};
    case Check::kNear:
      return {"|0 - 1| <= 2", "0 and 1, with a tolerance of 2"};
    case Check::kNotNull:
      return {"0 != nullptr", "nullptr"};
    case Check::kIndex:
      return {"\\0 <= 0 < 1", "index 0 for size 1"};
    case Check::kNarrow:
      return {"0 to fit in 1", "0"};
    default:
      return {"0 @ 1", "0 @ 1"};
  }
}

template <class WriteOperand>
void Expand(std::string_view pattern, std::string_view symbol, Text& out, WriteOperand write) {
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c >= '0' && c <= '2') {
      write(static_cast<std::size_t>(c - '0'));
    } else if (c == '@') {
      out << symbol;
    } else {
      out << (c == '\\' ? pattern[++i] : c);
    }
  }
}

bool HasNan(Span<Arg> operands) {
  bool found = false;
  for (const Arg& operand : operands) {
    VisitNumber(operand, [&](auto number) {
      if constexpr (std::is_floating_point_v<decltype(number)>) found |= std::isnan(number);
    });
  }
  return found;
}

void ExplainStatus(const Site& site, const Failure& failure, Draft& draft) {
  Text& text = draft.text;
  const Evidence none;
  const Evidence& evidence = failure.evidence != nullptr ? *failure.evidence : none;
  text << "\n  ";
  const Piece call = text.Add(site.operands[0]);
  if (evidence.check.site.empty()) draft.condition = call;
  if (failure.identity.origin == Origin::kOurs) {
    text << " failed";
    return;
  }
  if (!site.operands[0].empty()) text << " failed with ";
  draft.native_name = text.Add(evidence.native_name);
  if (!evidence.native_name.empty()) text << " (";
  draft.vendor = text.Add(evidence.vendor);
  text << (evidence.vendor.empty() ? "error " : " error ") << failure.identity.native_code;
  if (!evidence.native_name.empty()) text << ')';
  // With no message, the first line has the description.
  if (!evidence.description.empty() && draft.message.begin != draft.message.end)
    text << ": " << evidence.description;
}

}  // namespace

void Explain(const Site& site, const Failure& failure, Draft& draft) {
  if (site.check == Check::kNone) return;
  if (site.check == Check::kStatus) return ExplainStatus(site, failure, draft);
  const Wording wording = WordingOf(site.check);
  const Operator* const op = OperatorOf(site.check);
  const Span<Arg> scalars(failure.args, failure.operand_count);
  const Evidence* const evidence = failure.evidence;
  Draft::OperandPieces pieces[kMaxOperands];

  draft.text << "\n  Expected ";
  if (!site.condition.empty()) {
    draft.condition = draft.text.Add(site.condition);
    for (std::size_t i = 0; i < 2 && !site.operands[i].empty(); ++i) {
      const std::size_t begin =
          draft.condition.begin +
          static_cast<std::size_t>(site.operands[i].data() - site.condition.data());
      pieces[i].text = {begin, begin + site.operands[i].size()};
    }
  } else {
    draft.condition = draft.text.Written([&] {
      Expand(wording.expected, op != nullptr ? op->symbol : "", draft.text,
             [&](std::size_t i) { pieces[i].text = draft.text.Add(site.operands[i]); });
    });
  }

  const std::size_t count = evidence != nullptr ? evidence->value_count : scalars.size();
  if (site.check == Check::kCondition) draft.text << ", but it is false";
  if (count == 0 && site.check != Check::kNotNull) return;
  // A NaN fails `<` without satisfying `>=`.
  const bool ordered = site.check == Check::kEqual || !HasNan(scalars);
  draft.text << ", but received ";
  Expand(wording.received, op != nullptr && ordered ? op->opposite : "and", draft.text,
         [&](std::size_t i) {
           pieces[i].value =
               evidence != nullptr
                   ? draft.text.Add(evidence->values[i])
                   : draft.text.Written([&] { PrintOperand(scalars, i, draft.text); });
         });
  draft.operands.Append(pieces, count);
}

}  // namespace enforce::internal
