// The format is that of the Linux Standard Base, "Exception Frames"; the instructions are those of
// DWARF 5, section 6.4.2.

#include "src/trace/unwind/cfi.h"

#include <iterator>

#include "src/trace/byte_reader.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

using Place = SavedRegister::Place;

// `DW_CFA_*`.
enum Opcode : std::uint8_t {
  kNop = 0x00,
  kAdvanceLoc1 = 0x02,
  kAdvanceLoc2 = 0x03,
  kAdvanceLoc4 = 0x04,
  kOffsetExtended = 0x05,
  kRestoreExtended = 0x06,
  kUndefined = 0x07,
  kSameValue = 0x08,
  kRegister = 0x09,
  kRememberState = 0x0A,
  kRestoreState = 0x0B,
  kDefCfa = 0x0C,
  kDefCfaRegister = 0x0D,
  kDefCfaOffset = 0x0E,
  kDefCfaExpression = 0x0F,
  kExpression = 0x10,
  kOffsetExtendedSf = 0x11,
  kValExpression = 0x16,
  kNegateRaState = 0x2D,
  kGnuArgsSize = 0x2E,
  kAdvanceLoc = 0x40,
  kOffset = 0x80,
  kRestore = 0xC0,
};

// `DW_EH_PE_*`.
enum Encoding : std::uint8_t { kAbsptr = 0, kUdata4 = 3, kUdata8 = 4, kAligned = 0x50 };

void SkipPointer(std::uint8_t encoding, ByteReader& reader) {
  if ((encoding & 0x70) == kAligned) return reader.Fail();
  switch (encoding & 0x07) {
    case kAbsptr:
      return reader.Skip(sizeof(void*));
    case kUdata4:
      return reader.Skip(4);
    case kUdata8:
      return reader.Skip(8);
    default:
      return reader.Fail();
  }
}

// The body of the length-prefixed entry at `offset`; empty if it does not fit.
ByteReader EntryAt(std::string_view memory, std::size_t offset) {
  ByteReader reader(memory);
  reader.Bytes(offset);
  return ByteReader(reader.Bytes(reader.Fixed<std::uint32_t>()));
}

// A common information entry: what a group of functions shares.
struct Cie {
  std::uint64_t code_alignment = 0;
  std::uint64_t data_alignment = 0;
  std::uint64_t return_address_register = 0;
  std::uint8_t pointer_encoding = kAbsptr;
};

// Leaves `entry` at its initial instructions.
std::optional<Cie> ReadCie(ByteReader& entry) {
  if (entry.Fixed<std::uint32_t>() != 0 || entry.Fixed<std::uint8_t>() != 1) return std::nullopt;
  const std::string_view augmentation = entry.String();
  if (!augmentation.starts_with("z")) return std::nullopt;
  Cie cie;
  cie.code_alignment = entry.Unsigned();
  cie.data_alignment = entry.Signed();
  cie.return_address_register = entry.Fixed<std::uint8_t>();
  ByteReader data(entry.Bytes(entry.Unsigned()));
  for (const char letter : augmentation.substr(1)) {
    if (letter == 'B') continue;  // AArch64 signs with its second key.
    const auto encoding = data.Fixed<std::uint8_t>();
    if (letter == 'R') {
      cie.pointer_encoding = encoding;
    } else if (letter == 'P') {
      SkipPointer(encoding, data);
    } else if (letter != 'L') {
      return std::nullopt;
    }
  }
  return entry.ok() && data.ok() ? std::optional(cie) : std::nullopt;
}

class Interpreter {
 public:
  Interpreter(const Cie& cie, RegisterNumbers registers) : cie_(cie), registers_(registers) {}

  std::optional<FrameRule> Run(ByteReader initial, ByteReader code, std::uint64_t pc_offset) {
    while (!initial.done()) Execute(initial);
    initial_ = row_;
    while (!code.done() && location_ <= pc_offset) Execute(code);
    const bool plain = !row_.cfa_is_expression && row_.stack_pointer.place == Place::kUnchanged;
    return initial.ok() && code.ok() && plain ? std::optional(row_.rule) : std::nullopt;
  }

 private:
  struct Row {
    FrameRule rule;
    SavedRegister stack_pointer;
    bool cfa_is_expression = false;
  };

  SavedRegister& Slot(Row& row, std::uint64_t number) {
    if (number == cie_.return_address_register) return row.rule.return_address;
    if (number == registers_.frame_pointer) return row.rule.frame_pointer;
    return number == registers_.stack_pointer ? row.stack_pointer : ignored_;
  }

  void Set(std::uint64_t number, Place place, std::uint64_t factored_offset = 0) {
    Slot(row_, number) = {place, static_cast<std::int64_t>(factored_offset * cie_.data_alignment)};
  }

  void Restore(std::uint64_t number) { Slot(row_, number) = Slot(initial_, number); }
  void Advance(std::uint64_t delta) { location_ += delta * cie_.code_alignment; }
  void SetCfaOffset(std::uint64_t offset) {
    row_.rule.cfa_offset = static_cast<std::int64_t>(offset);
  }
  void SetCfaRegister(std::uint64_t number) {
    row_.rule.cfa_register = number;
    row_.cfa_is_expression = false;
  }

  // The instructions whose first operand is the register that they describe.
  void Describe(std::uint8_t opcode, ByteReader& code) {
    const std::uint64_t number = code.Unsigned();
    switch (opcode) {
      case kOffsetExtended:
        return Set(number, Place::kOnStack, code.Unsigned());
      case kOffsetExtendedSf:
        return Set(number, Place::kOnStack, code.Signed());
      case kRestoreExtended:
        return Restore(number);
      case kUndefined:
        return Set(number, Place::kUndefined);
      case kSameValue:
        return Set(number, Place::kUnchanged);
      case kRegister:
        return Set(number, Place::kElsewhere, code.Unsigned());
      case kExpression:
      case kValExpression:
        code.Bytes(code.Unsigned());
        return Set(number, Place::kElsewhere);
      default:
        return code.Fail();
    }
  }

  void Execute(ByteReader& code) {
    const auto opcode = code.Fixed<std::uint8_t>();
    const std::uint64_t embedded = opcode & 0x3FU;
    switch (opcode >= kAdvanceLoc ? opcode & 0xC0 : opcode) {
      case kNop:
      case kNegateRaState:  // Every return address has its signature taken off.
        return;
      case kAdvanceLoc:
        return Advance(embedded);
      case kAdvanceLoc1:
        return Advance(code.Fixed<std::uint8_t>());
      case kAdvanceLoc2:
        return Advance(code.Fixed<std::uint16_t>());
      case kAdvanceLoc4:
        return Advance(code.Fixed<std::uint32_t>());
      case kOffset:
        return Set(embedded, Place::kOnStack, code.Unsigned());
      case kRestore:
        return Restore(embedded);
      case kDefCfa:
        SetCfaRegister(code.Unsigned());
        return SetCfaOffset(code.Unsigned());
      case kDefCfaRegister:
        return SetCfaRegister(code.Unsigned());
      case kDefCfaOffset:
        return SetCfaOffset(code.Unsigned());
      case kDefCfaExpression:
        code.Bytes(code.Unsigned());
        row_.cfa_is_expression = true;
        return;
      case kRememberState:
        if (depth_ == std::size(remembered_)) return code.Fail();
        remembered_[depth_++] = row_;
        return;
      case kRestoreState:
        if (depth_ == 0) return code.Fail();
        row_ = remembered_[--depth_];
        return;
      case kGnuArgsSize:
        code.Unsigned();
        return;
      default:
        return Describe(opcode, code);
    }
  }

  const Cie& cie_;
  const RegisterNumbers registers_;
  std::uint64_t location_ = 0;
  Row row_;
  Row initial_;
  Row remembered_[2];
  std::size_t depth_ = 0;
  SavedRegister ignored_;
};

}  // namespace

std::optional<FrameRule> ReadFrameRule(std::string_view memory, std::size_t fde_offset,
                                       std::uint64_t pc_offset, RegisterNumbers registers) {
  ByteReader fde = EntryAt(memory, fde_offset);
  const auto distance_to_cie = fde.Fixed<std::uint32_t>();
  ByteReader cie_entry = EntryAt(memory, fde_offset + sizeof(std::uint32_t) - distance_to_cie);
  const std::optional<Cie> cie = ReadCie(cie_entry);
  if (!cie) return std::nullopt;
  SkipPointer(cie->pointer_encoding, fde);  // The function's address.
  SkipPointer(cie->pointer_encoding, fde);  // Its size.
  fde.Bytes(fde.Unsigned());                // Its exception table.
  return Interpreter(*cie, registers).Run(cie_entry, fde, pc_offset);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
