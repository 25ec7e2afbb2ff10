#include "src/trace/symbols/dwarf_frames.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "src/trace/symbols/demangle.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

using dwarf::Attribute;
using dwarf::Entry;
using dwarf::Tag;

std::string InheritedText(const Entry& entry, Attribute name) {
  return entry.Inherited(name).Text(name);
}

// Demangled, with its parameters. Empty if it has none.
std::string LinkageName(const Entry& function) {
  const std::string name = InheritedText(function, Attribute::kLinkageName);
  return Demangle(name.empty() ? InheritedText(function, Attribute::kMipsLinkageName) : name);
}

// Entries are stored in depth-first order, so this is the last child that starts no later.
Entry ChildToward(const Entry& parent, const Entry& target) {
  Entry found;
  for (Entry child = parent.FirstChild(); child && child.offset <= target.offset;
       child = child.NextSibling())
    found = child;
  return found;
}

// The function's name behind those of its namespaces and classes. GCC gives no linkage name to a
// function that is local to its file.
std::string QualifiedName(const Entry& function) {
  const std::string own_name = InheritedText(function, Attribute::kName);
  if (own_name.empty()) return {};
  Entry declaration = function;
  for (int hops = 0; hops < dwarf::kMaxDepth && declaration.Origin(); ++hops)
    declaration = declaration.Origin();
  std::string name;
  Entry scope = ChildToward(declaration.unit->root(), declaration);
  for (int depth = 0; scope && scope.offset != declaration.offset && depth < dwarf::kMaxDepth;
       ++depth) {
    if (const std::string whole = scope.tag() == Tag::kSubprogram ? LinkageName(scope) : "";
        !whole.empty()) {
      name = whole + "::";
    } else if (const std::string part = InheritedText(scope, Attribute::kName); !part.empty()) {
      absl::StrAppend(&name, part, "::");
    } else if (scope.tag() != Tag::kLexicalBlock) {
      name += scope.tag() == Tag::kNamespace ? "(anonymous namespace)::" : "{lambda}::";
    }
    scope = ChildToward(scope, declaration);
  }
  return Simplify(name + own_name);
}

// `symbol` has the parameters, which a qualified name lacks.
std::string NameOf(const Entry& function, const std::string& symbol = "") {
  std::string name = LinkageName(function);
  if (name.empty()) name = symbol;
  return function && (name.empty() || IsShortened(name)) ? QualifiedName(function) : name;
}

}  // namespace

dwarf::Sections DwarfSectionsOf(const ObjectParts& parts, std::string_view suffix) {
  const auto find = [&](const char* name) {
    return parts.Find(std::string("debug_").append(name).append(suffix));
  };
  return {find("info"),   find("abbrev"),   find("str"),  find("str_offsets"), find("addr"),
          find("ranges"), find("rnglists"), find("line"), find("line_str"),    find("aranges")};
}

void SymbolNames::Add(std::string name) {
  if (names.size() < kMaxNames && !name.empty() &&
      std::find(names.begin(), names.end(), name) == names.end())
    names.push_back(std::move(name));
}

std::vector<Frame> FindFrames(dwarf::DebugInfo* debug_info, std::uint64_t address,
                              SymbolNames symbols) {
  std::vector<Frame> frames;
  if (debug_info != nullptr && symbols.names.size() <= 1) {
    const std::string symbol = symbols.names.empty() ? "" : symbols.names[0];
    const auto [calls, twins] = debug_info->Lookup(address, symbols.extent);
    for (const dwarf::Call& call : calls) {
      Frame& frame = frames.emplace_back();
      frame.inlined = &call != &calls.back();
      frame.function = NameOf(call.function, frame.inlined ? "" : symbol);
      // Bazel compiles under this name, which means nothing to a reader.
      frame.file = std::string(absl::StripPrefix(call.file, "/proc/self/cwd/"));
      frame.line = static_cast<int>(call.line);
      frame.column = static_cast<int>(call.column);
    }
    SymbolNames folded;
    if (!twins.empty()) folded.Add(NameOf(calls.back().function));
    for (std::size_t i = 0; i < twins.size() && folded.names.size() < SymbolNames::kMaxNames; ++i)
      folded.Add(NameOf(twins[i]));
    if (folded.names.size() > 1) symbols = std::move(folded);
  }
  if (!frames.empty() && symbols.names.size() <= 1) return frames;
  // The lines of folded functions are those of one of them, which may be the wrong one.
  if (symbols.names.size() == SymbolNames::kMaxNames) symbols.names.back() = "others";
  frames.assign(1, Frame());
  frames[0].function = absl::StrJoin(symbols.names, " or ");
  return frames;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
