#include "src/error/evidence.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <new>

#include "src/error/reserve.h"
#include "src/format/value.h"

namespace enforce::internal {

void PrintOperand(Span<Arg> operands, std::size_t index, Text& out) {
  Arg operand = operands[index];
  // 0.1f is not 0.1, and prints as what the comparison made of it.
  const auto is_double = [](const Arg& arg) { return arg.type == Arg::Type::kDouble; };
  if (operand.type == Arg::Type::kFloat && operands.size() == 2 &&
      std::any_of(operands.begin(), operands.end(), is_double)) {
    operand.type = Arg::Type::kDouble;
  }
  PrintQuoted(operand, kOperandLimits, out);
}

Evidence* PrintOperands(const Arg* operands, int count) noexcept {
  const int saved_errno = errno;  // The message, which comes next, may read it.
  const Span<Arg> span(operands, static_cast<std::size_t>(count));
  Text text;
  std::size_t ends[kMaxOperands] = {};
  for (std::size_t i = 0; i < span.size(); ++i) {
    PrintOperand(span, i, text);
    ends[i] = text.size();
  }

  Evidence* evidence = nullptr;
  if (const Block block = AllocateBlock(sizeof(Evidence) + text.size()); block.memory != nullptr) {
    evidence = new (block.memory) Evidence;
    char* const chars = block.memory + sizeof(Evidence);
    std::string_view rest(chars, text.view().copy(chars, block.size - sizeof(Evidence)));
    evidence->value_count = span.size();
    for (std::size_t i = 0; i < span.size(); ++i) {
      evidence->values[i] = rest.substr(0, ends[i] - (i == 0 ? 0 : ends[i - 1]));
      rest.remove_prefix(evidence->values[i].size());
    }
  }
  errno = saved_errno;
  return evidence;
}

void DeleteEvidence(Evidence* evidence) noexcept { FreeBlock(evidence); }

}  // namespace enforce::internal
