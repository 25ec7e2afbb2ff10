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

void EvidenceDraft::SetValues(Span<Arg> operands) {
  value_count = operands.size();
  for (std::size_t i = 0; i < value_count; ++i) {
    values[i] = text.Written([&] { PrintOperand(operands, i, text); });
  }
}

Evidence* EvidenceDraft::Finish() const noexcept {
  const Block block = AllocateBlock(sizeof(Evidence) + text.size() + details.size());
  if (block.memory == nullptr) return nullptr;
  char* const chars = block.memory + sizeof(Evidence);
  const std::size_t room = block.size - sizeof(Evidence);
  const std::string_view copy(chars, text.view().copy(chars, room));
  auto* const evidence = new (block.memory) Evidence;
  evidence->value_count = value_count;
  for (std::size_t i = 0; i < value_count; ++i) evidence->values[i] = values[i].In(copy);
  evidence->vendor = vendor.In(copy);
  evidence->native_name = native_name.In(copy);
  evidence->description = description.In(copy);
  evidence->check = {check.site.In(copy), check.file.In(copy), check.function.In(copy),
                     check.message.In(copy)};
  evidence->details = {chars + copy.size(),
                       details.view().copy(chars + copy.size(), room - copy.size())};
  return evidence;
}

Evidence* PrintOperands(const Arg* operands, int count) noexcept {
  const int saved_errno = errno;  // The message, which comes next, may read it.
  EvidenceDraft draft;
  draft.SetValues({operands, static_cast<std::size_t>(count)});
  Evidence* const evidence = draft.Finish();
  errno = saved_errno;
  return evidence;
}

void DeleteEvidence(Evidence* evidence) noexcept { FreeBlock(evidence); }

}  // namespace enforce::internal
