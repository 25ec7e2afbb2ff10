// The format is that of the Linux Standard Base, "Exception Frames"; the instructions are those of
// DWARF 5, section 6.4.2.

#include "src/trace/unwind/cfi.h"

#include <dwarf.h>

#include <cstring>
#include <iterator>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

using Place = SavedRegister::Place;

// After a read past the end, it is no longer `ok()` and yields zeros.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}

  bool ok() const { return ok_; }
  bool done() const { return bytes_.empty(); }
  void Fail() {
    ok_ = false;
    bytes_ = {};
  }

  std::string_view Bytes(std::uint64_t count) {
    if (count > bytes_.size()) Fail();
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view String() {
    const std::string_view text = Bytes(bytes_.find('\0'));
    Bytes(1);
    return text;
  }

  template <class T>
  T Fixed() {
    T value = 0;
    if (const std::string_view bytes = Bytes(sizeof(T)); ok_) {
      std::memcpy(&value, bytes.data(), sizeof(T));
    }
    return value;
  }

  std::uint64_t Unsigned() { return Leb128(false); }

  // In two's complement, so that arithmetic on bad input wraps and is not undefined.
  std::uint64_t Signed() { return Leb128(true); }

  void SkipPointer(std::uint8_t encoding) {
    if ((encoding & 0x70) == DW_EH_PE_aligned) return Fail();
    switch (encoding & 0x07) {
      case DW_EH_PE_absptr:
        Bytes(sizeof(void*));
        break;
      case DW_EH_PE_udata4:
        Bytes(4);
        break;
      case DW_EH_PE_udata8:
        Bytes(8);
        break;
      default:
        Fail();
    }
  }

 private:
  std::uint64_t Leb128(bool is_signed) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 63; shift += 7) {
      const auto byte = Fixed<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if ((byte & 0x80) != 0) continue;
      return is_signed && (byte & 0x40) != 0 ? value | ~std::uint64_t{0} << (shift + 7) : value;
    }
    Fail();
    return 0;
  }

  std::string_view bytes_;
  bool ok_ = true;
};

// The body of the length-prefixed entry at `offset`; empty if it does not fit.
Reader EntryAt(std::string_view memory, std::size_t offset) {
  Reader reader(memory);
  reader.Bytes(offset);
  return Reader(reader.Bytes(reader.Fixed<std::uint32_t>()));
}

// A common information entry: what a group of functions shares.
struct Cie {
  std::uint64_t code_alignment = 0;
  std::uint64_t data_alignment = 0;
  std::uint64_t return_address_register = 0;
  std::uint8_t pointer_encoding = DW_EH_PE_absptr;
};

// Leaves `entry` at its initial instructions.
std::optional<Cie> ReadCie(Reader& entry) {
  if (entry.Fixed<std::uint32_t>() != 0 || entry.Fixed<std::uint8_t>() != 1) return std::nullopt;
  const std::string_view augmentation = entry.String();
  if (augmentation.substr(0, 1) != "z") return std::nullopt;
  Cie cie;
  cie.code_alignment = entry.Unsigned();
  cie.data_alignment = entry.Signed();
  cie.return_address_register = entry.Fixed<std::uint8_t>();
  Reader data(entry.Bytes(entry.Unsigned()));
  for (const char letter : augmentation.substr(1)) {
    const auto encoding = data.Fixed<std::uint8_t>();
    if (letter == 'R') {
      cie.pointer_encoding = encoding;
    } else if (letter == 'P') {
      data.SkipPointer(encoding);
    } else if (letter != 'L') {
      return std::nullopt;
    }
  }
  return entry.ok() && data.ok() ? std::optional(cie) : std::nullopt;
}

class Interpreter {
 public:
  Interpreter(const Cie& cie, RegisterNumbers registers) : cie_(cie), registers_(registers) {}

  std::optional<FrameRule> Run(Reader initial, Reader code, std::uint64_t pc_offset) {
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
  void Describe(std::uint8_t opcode, Reader& code) {
    const std::uint64_t number = code.Unsigned();
    switch (opcode) {
      case DW_CFA_offset_extended:
        return Set(number, Place::kOnStack, code.Unsigned());
      case DW_CFA_offset_extended_sf:
        return Set(number, Place::kOnStack, code.Signed());
      case DW_CFA_restore_extended:
        return Restore(number);
      case DW_CFA_undefined:
        return Set(number, Place::kUndefined);
      case DW_CFA_same_value:
        return Set(number, Place::kUnchanged);
      case DW_CFA_register:
        return Set(number, Place::kElsewhere, code.Unsigned());
      case DW_CFA_expression:
      case DW_CFA_val_expression:
        code.Bytes(code.Unsigned());
        return Set(number, Place::kElsewhere);
      default:
        return code.Fail();
    }
  }

  void Execute(Reader& code) {
    const auto opcode = code.Fixed<std::uint8_t>();
    const std::uint64_t embedded = opcode & 0x3FU;
    switch (opcode >= DW_CFA_advance_loc ? opcode & 0xC0 : opcode) {
      case DW_CFA_nop:
        return;
      case DW_CFA_advance_loc:
        return Advance(embedded);
      case DW_CFA_advance_loc1:
        return Advance(code.Fixed<std::uint8_t>());
      case DW_CFA_advance_loc2:
        return Advance(code.Fixed<std::uint16_t>());
      case DW_CFA_advance_loc4:
        return Advance(code.Fixed<std::uint32_t>());
      case DW_CFA_offset:
        return Set(embedded, Place::kOnStack, code.Unsigned());
      case DW_CFA_restore:
        return Restore(embedded);
      case DW_CFA_def_cfa:
        SetCfaRegister(code.Unsigned());
        return SetCfaOffset(code.Unsigned());
      case DW_CFA_def_cfa_register:
        return SetCfaRegister(code.Unsigned());
      case DW_CFA_def_cfa_offset:
        return SetCfaOffset(code.Unsigned());
      case DW_CFA_def_cfa_expression:
        code.Bytes(code.Unsigned());
        row_.cfa_is_expression = true;
        return;
      case DW_CFA_remember_state:
        if (depth_ == std::size(remembered_)) return code.Fail();
        remembered_[depth_++] = row_;
        return;
      case DW_CFA_restore_state:
        if (depth_ == 0) return code.Fail();
        row_ = remembered_[--depth_];
        return;
      case DW_CFA_GNU_args_size:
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
  Reader fde = EntryAt(memory, fde_offset);
  const auto distance_to_cie = fde.Fixed<std::uint32_t>();
  Reader cie_entry = EntryAt(memory, fde_offset + sizeof(std::uint32_t) - distance_to_cie);
  const std::optional<Cie> cie = ReadCie(cie_entry);
  if (!cie) return std::nullopt;
  fde.SkipPointer(cie->pointer_encoding);  // The function's address.
  fde.SkipPointer(cie->pointer_encoding);  // Its size.
  fde.Bytes(fde.Unsigned());               // Its exception table.
  return Interpreter(*cie, registers).Run(cie_entry, fde, pc_offset);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
