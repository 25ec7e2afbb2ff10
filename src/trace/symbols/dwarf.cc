#include "src/trace/symbols/dwarf.h"

#include <dwarf.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "src/trace/symbols/demangle.h"
#include "src/trace/symbols/die.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

void DwarfInfo::RangeIndex::Add(const Libdw& dw, Dwarf_Die die) {
  Dwarf_Addr base = 0;
  Dwarf_Addr begin = 0;
  Dwarf_Addr end = 0;
  for (std::ptrdiff_t next = 0; (next = dw.dwarf_ranges(&die, next, &base, &begin, &end)) > 0;) {
    // A linker moves the code that it discards to address 0 or 1.
    if (begin > 1 && begin < end) ranges_.push_back({begin, end, die});
  }
}

void DwarfInfo::RangeIndex::Sort() {
  std::stable_sort(ranges_.begin(), ranges_.end(),
                   [](const Range& a, const Range& b) { return a.end < b.end; });
}

std::optional<Dwarf_Die> DwarfInfo::RangeIndex::Find(std::uint64_t address) const {
  const auto range = std::partition_point(ranges_.begin(), ranges_.end(),
                                          [&](const Range& r) { return r.end <= address; });
  if (range == ranges_.end() || range->begin > address) return std::nullopt;
  return range->die;
}

std::vector<Frame> DwarfInfo::Lookup(std::uint64_t address, const std::string& symbol) {
  // `.debug_aranges` is the quick way to a unit, but Clang writes none.
  Dwarf_Die unit;
  std::optional<Dwarf_Die> function;
  if (dw_.dwarf_addrdie(dwarf_, address, &unit) != nullptr) function = FindFunction(unit, address);
  if (!function) {
    const std::optional<Dwarf_Die> scanned = FindUnitByScan(address);
    if (!scanned) return {};
    unit = *scanned;
    function = FindFunction(unit, address);
  }

  // The line may be of an inlined call, and then does not go with the function's name.
  if (units_[unit.cu].is_missing) return {};
  std::vector<Frame> frames(1);
  SetLine(unit, address, frames.back());
  if (function) {
    for (const Dwarf_Die& call : FindCalls(*function, address)) {
      Frame& inlined = frames.back();
      inlined.inlined = true;
      inlined.function = LinkageName(dw_, call);
      if (inlined.function.empty() || IsShortened(inlined.function))
        inlined.function = QualifiedName(dw_, call);
      SetCallSite(unit, call, frames.emplace_back());
    }
    frames.back().function = LinkageName(dw_, *function);
  }
  std::string& name = frames.back().function;
  if (name.empty()) name = symbol;
  if ((name.empty() || IsShortened(name)) && function) name = QualifiedName(dw_, *function);
  return frames;
}

std::optional<Dwarf_Die> DwarfInfo::FindUnitByScan(std::uint64_t address) {
  if (!unit_ranges_) {
    RangeIndex index;
    Dwarf_Die die;
    for (Dwarf_CU* unit = nullptr;
         dw_.dwarf_get_units(dwarf_, unit, &unit, nullptr, nullptr, &die, nullptr) == 0;) {
      if (die.addr != nullptr) index.Add(dw_, die);
    }
    index.Sort();
    unit_ranges_ = std::move(index);
  }
  return unit_ranges_->Find(address);
}

// Most of a C++ unit describes types. Only a lambda or a local class's member is defined inside
// one, so they are searched last.
std::optional<Dwarf_Die> DwarfInfo::FindFunction(Dwarf_Die unit, std::uint64_t address) {
  Unit& cached = units_[unit.cu];
  std::uint8_t type = 0;
  Dwarf_Die split;
  if (dw_.dwarf_cu_info(unit.cu, nullptr, &type, nullptr, &split, nullptr, nullptr, nullptr) == 0 &&
      type == DW_UT_skeleton) {
    cached.is_missing = split.addr == nullptr;
    if (cached.is_missing) return std::nullopt;
    unit = split;
  }
  for (const bool everywhere : {false, true}) {
    std::optional<RangeIndex>& index = everywhere ? cached.all_functions : cached.outer_functions;
    if (!index) {
      RangeIndex built;
      IndexFunctions(unit, everywhere, 0, built);
      built.Sort();
      index = std::move(built);
    }
    if (const std::optional<Dwarf_Die> function = index->Find(address)) return function;
  }
  return std::nullopt;
}

void DwarfInfo::IndexFunctions(Dwarf_Die parent, bool everywhere, int depth,
                               RangeIndex& index) const {
  if (depth == kMaxDieDepth) return;
  ForEachChild(dw_, parent, [&](Dwarf_Die& child) {
    const int tag = dw_.dwarf_tag(&child);
    if (tag == DW_TAG_subprogram) index.Add(dw_, child);
    if (tag == DW_TAG_namespace || (everywhere && tag != DW_TAG_inlined_subroutine)) {
      IndexFunctions(child, everywhere, depth + 1, index);
    }
    return true;
  });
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

std::string DwarfInfo::PathOf(Dwarf_Die unit, const char* file) const {
  if (file == nullptr) return {};
  Dwarf_Attribute attribute;
  const char* directory = dw_.dwarf_formstring(dw_.dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
  const bool relative = file[0] != '/' && directory != nullptr && directory[0] == '/';
  std::string path = relative ? absl::StrCat(directory, "/", file) : file;
  // Bazel compiles under this name, which means nothing to a reader.
  constexpr char kBazelRoot[] = "/proc/self/cwd/";
  if (absl::StartsWith(path, kBazelRoot)) path.erase(0, sizeof(kBazelRoot) - 1);
  return path;
}

void DwarfInfo::SetLine(Dwarf_Die unit, std::uint64_t address, Frame& frame) const {
  Dwarf_Line* const line = dw_.dwarf_getsrc_die(&unit, address);
  if (line == nullptr) return;
  frame.file = PathOf(unit, dw_.dwarf_linesrc(line, nullptr, nullptr));
  dw_.dwarf_lineno(line, &frame.line);
  dw_.dwarf_linecol(line, &frame.column);
}

void DwarfInfo::SetCallSite(Dwarf_Die unit, Dwarf_Die call, Frame& frame) const {
  const auto number = [&](unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dw_.dwarf_formudata(dw_.dwarf_attr(&call, name, &attribute), &value);
    return value;
  };
  Dwarf_Files* files = nullptr;
  if (dw_.dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return;
  frame.file = PathOf(unit, dw_.dwarf_filesrc(files, number(DW_AT_call_file), nullptr, nullptr));
  frame.line = static_cast<int>(number(DW_AT_call_line));
  frame.column = static_cast<int>(number(DW_AT_call_column));
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
