#include "src/trace/symbols/dwarf.h"

#include <dwarf.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/strings/strip.h"
#include "src/trace/symbols/demangle.h"
#include "src/trace/symbols/die.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

template <class Value>
void AddRanges(const Libdw& dw, Dwarf_Die die, const Value& value, RangeIndex<Value>& index) {
  Dwarf_Addr base = 0;
  Dwarf_Addr begin = 0;
  Dwarf_Addr end = 0;
  for (std::ptrdiff_t next = 0; (next = dw.dwarf_ranges(&die, next, &base, &begin, &end)) > 0;)
    index.Add(begin, end, value);
}

void SetPlace(const LineTable& lines, const LineTable::Row& row, Frame& frame) {
  // Bazel compiles under this name, which means nothing to a reader.
  frame.file = std::string(absl::StripPrefix(lines.PathOf(row.file), "/proc/self/cwd/"));
  if (frame.file.empty()) return;
  frame.line = static_cast<int>(row.line);
  frame.column = static_cast<int>(row.column);
}

LineTable::Row SiteOf(const Libdw& dw, Dwarf_Die call) {
  const auto number = [&](unsigned name) {
    return static_cast<std::uint32_t>(NumberOf(dw, call, name).value_or(0));
  };
  return {0, number(DW_AT_call_file), number(DW_AT_call_line), number(DW_AT_call_column)};
}

}  // namespace

std::vector<Frame> DwarfInfo::Lookup(CodePlace place, const std::string& symbol) {
  const std::uint64_t address = place.address;
  const Unit* const unit = FindUnit(place);
  // The line may be of an inlined call, and then does not go with the function's name.
  if (unit == nullptr || unit->entries == nullptr) return {};
  std::vector<Frame> frames(1);
  if (const auto row = unit->lines ? unit->lines->Find(address) : std::nullopt)
    SetPlace(*unit->lines, *row, frames.back());
  std::optional<Dwarf_Die> function;
  if (const char* const* const entry = unit->FindFunction(place)) {
    function = DieAt(*entry, unit->entries);
    for (const Dwarf_Die& call : FindCalls(*function, address)) {
      Frame& inlined = frames.back();
      inlined.inlined = true;
      inlined.function = LinkageName(dw_, call);
      if (inlined.function.empty() || IsShortened(inlined.function))
        inlined.function = QualifiedName(dw_, call);
      frames.emplace_back();
      if (unit->lines) SetPlace(*unit->lines, SiteOf(dw_, call), frames.back());
    }
    frames.back().function = LinkageName(dw_, *function);
  }
  std::string& name = frames.back().function;
  if (name.empty()) name = symbol;
  if ((name.empty() || IsShortened(name)) && function) name = QualifiedName(dw_, *function);
  return frames;
}

const DwarfInfo::Unit* DwarfInfo::FindUnit(CodePlace place) {
  // `.debug_aranges` is the quick way to a unit, but Clang writes none.
  Dwarf_Die die;
  if (dw_.dwarf_addrdie(dwarf_, place.address, &die) != nullptr) {
    if (const Unit& unit = Read(die); unit.FindFunction(place) != nullptr) return &unit;
  }
  if (!unit_ranges_) {
    RangeIndex<Dwarf_Die> index;
    for (Dwarf_CU* unit = nullptr;
         dw_.dwarf_get_units(dwarf_, unit, &unit, nullptr, nullptr, &die, nullptr) == 0;) {
      if (die.addr != nullptr) AddRanges(dw_, die, die, index);
    }
    index.Sort();
    unit_ranges_ = std::move(index);
  }
  const Dwarf_Die* const found = unit_ranges_->Find(place.address);
  return found != nullptr ? &Read(*found) : nullptr;
}

const DwarfInfo::Unit& DwarfInfo::Read(Dwarf_Die die) {
  if (const auto known = units_.find(die.cu); known != units_.end()) return known->second;
  Unit unit;
  std::uint8_t type = 0;
  Dwarf_Die split;
  dw_.dwarf_cu_info(die.cu, nullptr, &type, nullptr, &split, nullptr, nullptr, nullptr);
  const Dwarf_Die top = type == DW_UT_skeleton ? split : die;
  if (top.addr != nullptr) {
    unit.entries = top.cu;
    ForEachFunctionWithCode(dw_, top, [&](const Dwarf_Die& function) {
      AddRanges(dw_, function, static_cast<const char*>(function.addr), unit.functions);
    });
    unit.functions.Sort();
    unit.lines = ReadLines(die);
  }
  return units_[die.cu] = std::move(unit);
}

std::optional<LineTable> DwarfInfo::ReadLines(Dwarf_Die unit) const {
  const std::optional<Dwarf_Word> offset = NumberOf(dw_, unit, DW_AT_stmt_list);
  if (!offset) return std::nullopt;
  Dwarf_Attribute attribute;
  const char* directory = dw_.dwarf_formstring(dw_.dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
  return LineTable({SectionOf(dw_, dwarf_, "debug_line"), SectionOf(dw_, dwarf_, "debug_line_str"),
                    SectionOf(dw_, dwarf_, "debug_str")},
                   *offset, directory != nullptr ? directory : "");
}

// The inlined calls at `address`, innermost first.
std::vector<Dwarf_Die> DwarfInfo::FindCalls(Dwarf_Die function, std::uint64_t address) const {
  std::vector<Dwarf_Die> calls;
  std::optional<Dwarf_Die> scope = function;
  for (int depth = 0; scope && depth < kMaxDieDepth; ++depth) {
    ForEachChild(dw_, *std::exchange(scope, std::nullopt), [&](Dwarf_Die& child) {
      const int tag = dw_.dwarf_tag(&child);
      const bool is_call = tag == DW_TAG_inlined_subroutine;
      if ((!is_call && tag != DW_TAG_lexical_block) || dw_.dwarf_haspc(&child, address) != 1) {
        return true;
      }
      if (is_call) calls.push_back(child);
      scope = child;
      return false;
    });
  }
  std::reverse(calls.begin(), calls.end());
  return calls;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
