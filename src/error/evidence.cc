#include "src/error/evidence.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <new>

#include "enforce/internal/print.h"
#include "src/error/reserve.h"
#include "src/format/user_code.h"
#include "src/format/value.h"

namespace enforce::internal {
namespace {

void PrintStringDifference(Printer& out, std::string_view lhs, std::string_view rhs) {
  constexpr std::size_t kShort = 32;
  if (std::max(lhs.size(), rhs.size()) <= kShort || lhs == rhs) return;
  const auto differs = std::mismatch(lhs.begin(), lhs.end(), rhs.begin(), rhs.end()).first;
  const std::size_t at = Clip(lhs, static_cast<std::size_t>(differs - lhs.begin())).size();
  out.Append("byte ");
  PrintElement(out, at);
  out.Append(": ");
  PrintElement(out, Clip(lhs.substr(at), kShort / 2));
  out.Append(" and ");
  PrintElement(out, Clip(rhs.substr(at), kShort / 2));
}

void WriteDifference(const Arg& lhs, const Arg& rhs, PrintDifference of_ranges, Text& out) {
  Text place;
  {
    Printer printer(place, {2 * kOperandLimits.bytes, kOperandLimits.elements});
    if (IsString(lhs) && IsString(rhs)) {
      PrintStringDifference(printer, StringOf(lhs), StringOf(rhs));
    } else if (of_ranges != nullptr) {
      RunUserCode(printer, [&] { of_ranges(printer, lhs.pointer, rhs.pointer); });
    }
  }
  if (!place.empty()) out << "\n  They first differ at " << place.view();
}

}  // namespace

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
  evidence->arrived = arrived;
  evidence->cause = cause;
  evidence->attachment = attachment;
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

Evidence* PrintOperands(const Arg* operands, int count, PrintDifference difference) noexcept {
  const int saved_errno = errno;  // The message, which comes next, may read it.
  EvidenceDraft draft;
  draft.SetValues({operands, static_cast<std::size_t>(count)});
  if (count == 2) WriteDifference(operands[0], operands[1], difference, draft.details);
  Evidence* const evidence = draft.Finish();
  errno = saved_errno;
  return evidence;
}

void DeleteEvidence(Evidence* evidence) noexcept {
  evidence->~Evidence();
  FreeBlock(evidence);
}

}  // namespace enforce::internal
