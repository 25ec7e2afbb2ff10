#include "src/error/site.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <utility>

namespace enforce::internal {
namespace {

constexpr std::pair<Check, Operator> kOperators[] = {
    {Check::kEqual, {"==", "!="}},  {Check::kNotEqual, {"!=", "=="}},
    {Check::kLess, {"<", ">="}},    {Check::kLessEqual, {"<=", ">"}},
    {Check::kGreater, {">", "<="}}, {Check::kGreaterEqual, {">=", "<"}},
};

std::string_view Trim(std::string_view text) {
  if (!text.empty() && text.front() == ' ') text.remove_prefix(1);
  if (!text.empty() && text.back() == ' ') text.remove_suffix(1);
  return text;
}

// The end of the string or character literal that starts at `text[start]`.
std::size_t SkipLiteral(std::string_view text, std::size_t start) {
  for (std::size_t i = start + 1; i < text.size(); ++i) {
    if (text[i] == text[start]) return i;
    if (text[i] == '\\') ++i;
  }
  return start;  // A digit separator.
}

// Where `symbol` stands in `condition`, outside brackets and literals. A template's `<` cannot be
// told from a comparison, so unless there is just one, or just one between spaces, this is `npos`.
std::size_t FindOperator(std::string_view condition, std::string_view symbol) {
  struct {
    int count = 0;
    std::size_t position = 0;
  } any, spaced;
  int depth = 0;
  for (std::size_t i = 0; i < condition.size(); ++i) {
    const char c = condition[i];
    if (c == '"' || c == '\'') i = SkipLiteral(condition, i);
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (depth != 0 || i == 0 || c != symbol[0] || condition.substr(i, symbol.size()) != symbol)
      continue;
    if (c == '>' && condition[i - 1] == '-') continue;
    any = {any.count + 1, i};
    if (condition[i - 1] == ' ' && condition.substr(i + symbol.size(), 1) == " ") {
      spaced = {spaced.count + 1, i};
    }
  }
  if (spaced.count == 1) return spaced.position;
  return any.count == 1 ? any.position : std::string_view::npos;
}

}  // namespace

const Operator* OperatorOf(Check check) {
  for (const auto& [comparison, symbols] : kOperators) {
    if (comparison == check) return &symbols;
  }
  return nullptr;
}

Site Site::Parse(std::string_view literal, Check comparison) {
  Site site;
  if (literal.empty()) return site;
  site.check = static_cast<Check>(literal.front());
  const char* const end = literal.data() + literal.size();
  const char* next = std::from_chars(literal.data() + 1, end, site.line).ptr;
  for (std::string_view& operand : site.operands) {
    if (next == end) break;
    const char* const begin = next + 1;
    next = std::find(begin, end, *ENFORCE_INTERNAL_FIELD);
    operand = std::string_view(begin, static_cast<std::size_t>(next - begin));
  }
  if (site.check != Check::kCondition) return site;

  site.condition = std::exchange(site.operands[0], {});
  if (const Operator* op = OperatorOf(comparison)) {
    site.check = comparison;
    if (const std::size_t at = FindOperator(site.condition, op->symbol);
        at != std::string_view::npos) {
      site.operands[0] = Trim(site.condition.substr(0, at));
      site.operands[1] = Trim(site.condition.substr(at + op->symbol.size()));
    }
  }
  return site;
}

}  // namespace enforce::internal
