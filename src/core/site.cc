#include "src/core/site.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <utility>

#include "enforce/internal/core/failure.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr std::pair<CheckKind, Operator> kOperators[] = {
    {CheckKind::kEqual, {"==", "!="}},  {CheckKind::kNotEqual, {"!=", "=="}},
    {CheckKind::kLess, {"<", ">="}},    {CheckKind::kLessEqual, {"<=", ">"}},
    {CheckKind::kGreater, {">", "<="}}, {CheckKind::kGreaterEqual, {">=", "<"}},
};

}  // namespace

const Operator* OperatorOf(CheckKind kind) {
  for (const auto& [comparison, symbols] : kOperators) {
    if (comparison == kind) return &symbols;
  }
  return nullptr;
}

std::optional<CheckKind> ComparisonWith(std::string_view symbol) {
  for (const auto& [comparison, symbols] : kOperators) {
    if (symbols.symbol == symbol) return comparison;
  }
  return std::nullopt;
}

Site Site::Parse(std::string_view literal, std::string_view file, std::string_view function) {
  Site site = {CheckKind::kNone, file, 0, function};
  if (literal.starts_with(ENFORCE_INTERNAL_CANNOT_THROW)) literal.remove_prefix(1);
  if (literal.empty()) return site;
  site.kind = static_cast<CheckKind>(literal.front());
  const char* const end = literal.data() + literal.size();
  const char* next = std::from_chars(literal.data() + 1, end, site.line).ptr;
  for (std::string_view& operand : site.operands) {
    if (next == end) break;
    const char* const begin = next + 1;
    next = std::find(begin, end, *ENFORCE_INTERNAL_FIELD);
    operand = std::string_view(begin, static_cast<std::size_t>(next - begin));
  }
  return site;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
