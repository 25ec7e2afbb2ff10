#include "src/core/details.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

#include "enforce/internal/core/status.h"
#include "src/core/reserve.h"
#include "src/format/user_code.h"
#include "src/format/value.h"
#include "src/platform/errno_guard.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

void PrintStringDifference(Printer& out, std::string_view lhs, std::string_view rhs) {
  constexpr std::size_t kShort = 32;
  if (std::max(lhs.size(), rhs.size()) <= kShort || lhs == rhs) return;
  const auto differs = std::mismatch(lhs.begin(), lhs.end(), rhs.begin(), rhs.end()).first;
  const std::size_t at = Clip(lhs, static_cast<std::size_t>(differs - lhs.begin())).size();
  out.Append("byte ");
  out.AppendElement(at);
  out.Append(": ");
  out.AppendElement(Clip(lhs.substr(at), kShort / 2));
  out.Append(" and ");
  out.AppendElement(Clip(rhs.substr(at), kShort / 2));
}

Details Fill(DetailsBody& body, FunctionRef<void(DetailsBody&)> fill) {
  fill(body);
  return {&body, &ClassOf(*body.origin, body.code)};
}

// The texts are lost, and the class is not.
ENFORCE_INTERNAL_NOINLINE Details FillWithoutMemory(FunctionRef<void(DetailsBody&)> fill) {
  DetailsBody body;
  return {nullptr, Fill(body, fill).type};
}

}  // namespace

Details MakeDetails(FunctionRef<void(DetailsBody&)> fill) noexcept {
  const ErrnoGuard guard;
  auto* const body = NewInBlock<DetailsBody>();
  guard.Restore();  // A trait may read it.
  return body != nullptr ? Fill(*body, fill) : FillWithoutMemory(fill);
}

TwoOperands::TwoOperands(const ScalarOperands& operands) {
  const auto* const bytes = reinterpret_cast<const char*>(&operands);
  std::uint32_t types = 0;
  std::memcpy(&types, bytes, sizeof(types));
  for (std::size_t i = 0; i < 2; ++i) {
    const std::uint32_t type = i == 0 ? types >> 16 : types & 0xFFFF;
    scalar_types_[i] = {static_cast<ArgKind>(type >> 8), static_cast<std::uint8_t>(type)};
    args_[i] = ArgOfScalar(bytes + (i + 1) * sizeof(Word), scalar_types_[i].size, scalar_types_[i]);
  }
}

TwoOperands::TwoOperands(const ObjectOperands& operands) {
  const auto* const bytes = reinterpret_cast<const char*>(&operands);
  const ObjectOperands::Types* types = nullptr;
  std::memcpy(&types, bytes, sizeof(void*));
  print_difference_ = types->print_difference;
  for (std::size_t i = 0; i < 2; ++i) {
    const SlotType& slot = types->operands[i];
    const char* const value = bytes + (i + 1) * ObjectOperands::kSlotSize;
    args_[i] = slot.is_whole_object ? Arg(reinterpret_cast<std::uintptr_t>(value), slot.type)
                                    : ArgOfScalar(value, slot.size, *slot.type);
  }
}

void PrintValues(Span<Arg> operands, DetailsBody& details) {
  const auto is_double = [](Arg arg) { return arg.type->kind == ArgKind::kDouble; };
  // 0.1f is not 0.1, and prints as what the comparison made of it.
  const bool widen =
      operands.size() == 2 && std::any_of(operands.begin(), operands.end(), is_double);
  for (const Arg operand : operands) {
    Value value(operand);
    if (widen && value.kind == ArgKind::kFloat) value.kind = ArgKind::kDouble;
    value.VisitNumber([&](auto number) {
      if constexpr (std::is_floating_point_v<decltype(number)>)
        details.has_nan |= std::isnan(number);
    });
    details.values[details.value_count++] =
        details.text.Written([&] { PrintQuoted(value, kOperandLimits, details.text); });
  }
}

void PrintComparison(const TwoOperands& operands, DetailsBody& details) {
  PrintValues(operands.args(), details);
  const Value lhs(operands.args()[0]);
  const Value rhs(operands.args()[1]);
  Text place;
  {
    Printer printer(place, {2 * kOperandLimits.bytes, kOperandLimits.elements});
    if (lhs.is_string() && rhs.is_string()) {
      PrintStringDifference(printer, lhs.string, rhs.string);
    } else if (const PrintDifference print = operands.print_difference()) {
      RunUserCode(printer, [&] { print(printer, lhs.word, rhs.word); });
    }
  }
  if (!place.empty()) details.lines << "\n  They first differ at " << place.view();
}

void Describe(FunctionRef<void(StatusReport&)> describe, DetailsBody& details) {
  details.origin = &kOtherOrigin;
  details.code = Code::kExternal;
  StatusReport report(details);
  Text trouble;
  {
    Printer printer(trouble, kOperandLimits);
    RunUserCode(printer, [&] { describe(report); });
  }
  report.AddDetail(trouble.view());
}

Details DescribeStatus(FunctionRef<void(StatusReport&)> describe) noexcept {
  return MakeDetails([&](DetailsBody& details) { Describe(describe, details); });
}

void AsFarAsMemoryLasts(FunctionRef<void()> work) try { work(); } catch (const std::bad_alloc&) {
}

Details FailedCheck::Print(std::initializer_list<Arg> operands) noexcept {
  return MakeDetails(
      [&](DetailsBody& details) { PrintValues({operands.begin(), operands.size()}, details); });
}

FailedCheck::FailedCheck(const ObjectOperands& operands) noexcept
    : details_(MakeDetails(
          [&](DetailsBody& details) { PrintComparison(TwoOperands(operands), details); })) {}

FailedCheck::~FailedCheck() { DeleteBlock(details_.body); }

}  // namespace internal

void StatusReport::Set(internal::VendorText vendor, int native_code,
                       internal::VendorText native_name, internal::VendorText description,
                       Code category) noexcept {
  details_.vendor = details_.text.Add(vendor);
  details_.native_name = details_.text.Add(native_name);
  details_.description = details_.text.Add(description);
  details_.code = internal::KnownCode(category);
  details_.native_code = native_code;
}

void StatusReport::SetOrigin(const Origin& origin) noexcept { details_.origin = &origin; }

void StatusReport::AddDetail(internal::VendorText text, std::string_view label) noexcept {
  constexpr internal::PrintLimits kLimits = {65536, 0};  // Room for a compiler's log.
  const std::string_view trimmed = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  if (trimmed.empty()) return;
  internal::Text cut;
  PrintBare(internal::Arg(trimmed), kLimits, cut);
  details_.lines << "\n  " << label;
  for (const char c : cut.view()) c == '\n' ? details_.lines << "\n    " : details_.lines << c;
}

void StatusReport::SetSticky() noexcept {
  details_.code = Code::kFatal;
  details_.sticky = true;
}

ENFORCE_INTERNAL_END_NAMESPACE
