#include "src/trace/dwarf/debug_info.h"

#include <algorithm>
#include <set>
#include <utility>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {
namespace {

bool Holds(const Entry& entry, std::uint64_t address) {
  bool holds = false;
  entry.ForEachRange([&](std::uint64_t begin, std::uint64_t end) {
    holds = holds || (!IsDiscarded(begin) && begin <= address && address < end);
  });
  return holds;
}

// The function, and then the calls that are inlined into it at `address`.
std::vector<Entry> FindCalls(Entry function, std::uint64_t address) {
  std::vector<Entry> calls = {function};
  Entry next = function.FirstChild();
  for (int depth = 0; next && depth < kMaxDepth;) {
    const bool is_call = next.tag() == Tag::kInlinedSubroutine;
    if ((is_call || next.tag() == Tag::kLexicalBlock) && Holds(next, address)) {
      if (is_call) calls.push_back(next);
      next = next.FirstChild();
      ++depth;
    } else {
      next = next.NextSibling();
    }
  }
  return calls;
}

// What is left of a local function that GCC has folded into an equal one.
bool IsAlias(const Entry& function) {
  constexpr Attribute kOthers[] = {Attribute::kExternal, Attribute::kDeclaration,
                                   Attribute::kSpecification, Attribute::kAbstractOrigin,
                                   Attribute::kInline};
  return std::none_of(std::begin(kOthers), std::end(kOthers),
                      [&](Attribute name) { return function.Has(name); });
}

// Its result's type and its parameters', as offsets in the unit.
std::vector<std::uint64_t> SignatureOf(Entry function) {
  std::vector<std::uint64_t> types = {
      function.Inherited(Attribute::kType).Find(Attribute::kType).number};
  for (Entry child = function.FirstChild(); child; child = child.NextSibling()) {
    if (child.tag() == Tag::kFormalParameter)
      types.push_back(child.Inherited(Attribute::kType).Find(Attribute::kType).number);
  }
  return types;
}

}  // namespace

DebugInfo::DebugInfo(const Sections& sections, const Sections& shared, SplitFiles& split_files)
    : shared_(shared), file_(sections, &shared_), split_files_(split_files) {}

Calls DebugInfo::Lookup(std::uint64_t address, std::optional<Extent> symbol) {
  if (!listed_) ReadListedUnits();
  Calls listed = LookUpIn(*listed_, address, symbol);
  if (!listed.in_progress.empty() && listed.in_progress.back().function) return listed;
  if (!unlisted_) ReadUnlistedUnits();
  Calls unlisted = LookUpIn(*unlisted_, address, symbol);
  return unlisted.in_progress.empty() ? listed : unlisted;
}

Calls DebugInfo::LookUpIn(RangeIndex<std::uint64_t>& units, std::uint64_t address,
                          std::optional<Extent> symbol) {
  // An inline function is in every unit that uses it, and each unit is costly to read.
  constexpr std::size_t kMaxUnits = 8;
  Program* owner = nullptr;
  std::vector<Entry> functions;
  bool one_fits = false;
  std::set<std::uint64_t> seen;
  for (const auto& unit : units.Find(address)) {
    if (!functions.empty() &&
        (seen.size() >= kMaxUnits || functions[0].Inherited(Attribute::kExternal)))
      break;
    if (!seen.insert(unit.value).second) continue;
    Program& program = Read(unit.value);
    if (owner == nullptr || (functions.empty() && owner->unit == nullptr)) owner = &program;
    for (const auto& function : program.functions.Find(address)) {
      // gold leaves the functions that it discards at addresses that others have. Only the symbol
      // tells them apart. Arm marks Thumb in the lowest bit.
      if (symbol && (function.begin | 1) != (symbol->begin | 1)) continue;
      const bool fits = symbol && (function.end | 1) == (symbol->end | 1);
      if (fits && !std::exchange(one_fits, true)) functions.clear();
      if (!fits && one_fits) continue;
      if (functions.empty()) owner = &program;
      functions.push_back(program.unit->EntryAt(function.value));
    }
  }
  // With no entries, the line may be of an inlined call, which does not go with the function's
  // name.
  if (owner == nullptr || owner->unit == nullptr) return {};

  Calls found;
  const auto add = [&](Entry function, const LineTable::Row& row) {
    Call& call = found.in_progress.emplace_back(Call{function, owner->lines->PathOf(row.file)});
    if (!call.file.empty()) call.line = row.line, call.column = row.column;
  };
  constexpr LineTable::Row kNowhere = {0, UINT32_MAX, 0, 0};
  LineTable::Row row = owner->lines->Find(address).value_or(kNowhere);
  if (functions.empty()) return add({}, row), found;
  const std::vector<Entry> calls = FindCalls(functions[0], address);
  for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
    add(*call, row);
    const auto number = [&](Attribute name) {
      return static_cast<std::uint32_t>(call->Find(name).number);
    };
    row = {0, number(Attribute::kCallFile), number(Attribute::kCallLine),
           number(Attribute::kCallColumn)};
    if (!call->Has(Attribute::kCallFile)) row = kNowhere;
  }
  found.twins.assign(functions.begin() + 1, functions.end());
  if (symbol) return found;  // The symbols name the aliases, and know which are this function's.
  const std::vector<std::uint64_t> signature = SignatureOf(functions[0]);
  std::copy_if(owner->aliases.begin(), owner->aliases.end(), std::back_inserter(found.twins),
               [&](const Entry& alias) { return SignatureOf(alias) == signature; });
  return found;
}

// See DWARF 5, section 6.1.2.
void DebugInfo::ReadListedUnits() {
  listed_.emplace();
  const Buffer bytes = file_.sections().aranges.Load();
  listed_->Reserve(bytes.size / (2 * sizeof(std::uint64_t)));
  for (ByteReader section(bytes.view()); !section.done();) {
    Encoding encoding;
    ByteReader set(section.Bytes(ReadLength(section, encoding)));
    set.Skip(2);  // The version.
    const std::uint64_t unit = set.Word(encoding.offset_size);
    const unsigned size = set.Fixed<std::uint8_t>();
    if (size != 4 && size != 8) continue;
    const unsigned header_size = encoding.offset_size == 8 ? 24 : 12;
    set.Skip(1 + (0 - header_size) % (2 * size));  // The size of a segment, and padding.
    while (!set.done()) {
      const std::uint64_t begin = set.Word(size);
      listed_->Add(begin, begin + set.Word(size), unit);
    }
  }
}

void DebugInfo::ReadUnlistedUnits() {
  constexpr std::uint64_t kRootSize = 2048;  // Its strings may be in the entry itself.
  std::set<std::uint64_t> listed;
  for (const auto& range : listed_->ranges()) listed.insert(listed.end(), range.value);
  unlisted_.emplace();
  for (const UnitHeader& header : file_.headers()) {
    if (listed.contains(header.offset)) continue;
    Unit(file_, header, kRootSize).root().ForEachRange([&](std::uint64_t begin, std::uint64_t end) {
      unlisted_->Add(begin, end, header.offset);
    });
  }
}

DebugInfo::Program& DebugInfo::Read(std::uint64_t offset) {
  const auto [known, is_new] = programs_.try_emplace(offset);
  Program& program = known->second;
  Unit* const unit = is_new ? file_.UnitAt(offset) : nullptr;
  if (unit == nullptr) return program;
  program.unit = unit->SplitId() != 0 ? FindSplitUnit(*unit, program) : unit;
  if (program.unit == nullptr) return program;
  program.unit->ForEachFunction([&](const Entry& function) {
    if (function.Has(Attribute::kDeclaration)) return;
    if (!function.Has(Attribute::kLowPc) && !function.Has(Attribute::kRanges) && IsAlias(function))
      program.aliases.push_back(function);
    function.ForEachRange([&](std::uint64_t begin, std::uint64_t end) {
      program.functions.Add(begin, end, function.offset);
    });
  });
  const Value lines = unit->root().Find(Attribute::kStmtList);
  program.lines.emplace(file_.sections(), lines ? lines.number : UINT64_MAX,
                        unit->root().Text(Attribute::kCompDir));
  return program;
}

Unit* DebugInfo::FindSplitUnit(Unit& skeleton, Program& program) {
  const Entry root = skeleton.root();
  const std::string name =
      root.Text(root.Has(Attribute::kDwoName) ? Attribute::kDwoName : Attribute::kGnuDwoName);
  for (const Sections& sections :
       split_files_.Find(skeleton.SplitId(), JoinPath(root.Text(Attribute::kCompDir), name))) {
    program.split = std::make_unique<UnitFile>(sections, nullptr, &skeleton);
    for (const UnitHeader& header : program.split->headers()) {
      Unit* const unit = program.split->UnitAt(header.offset);
      if (unit != nullptr && unit->SplitId() == skeleton.SplitId()) return unit;
    }
  }
  return nullptr;
}

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE
