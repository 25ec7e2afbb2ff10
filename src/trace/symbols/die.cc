#include "src/trace/symbols/die.h"

#include <dwarf.h>

#include <functional>
#include <optional>

#include "absl/strings/str_cat.h"
#include "src/trace/symbols/demangle.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// The entry that stands where the function was declared.
Dwarf_Die DeclarationOf(const Libdw& dw, Dwarf_Die die) {
  for (int hops = 0; hops < 8; ++hops) {
    Dwarf_Attribute link;
    Dwarf_Die target;
    if ((dw.dwarf_attr(&die, DW_AT_abstract_origin, &link) == nullptr &&
         dw.dwarf_attr(&die, DW_AT_specification, &link) == nullptr) ||
        dw.dwarf_formref_die(&link, &target) == nullptr) {
      break;
    }
    die = target;
  }
  return die;
}

// Entries are stored in depth-first order, so this is the last child that starts no later.
std::optional<Dwarf_Die> ChildToward(const Libdw& dw, Dwarf_Die parent, const Dwarf_Die& target) {
  std::optional<Dwarf_Die> found;
  ForEachChild(dw, parent, [&](const Dwarf_Die& child) {
    if (std::greater<>()(child.addr, target.addr)) return false;
    found = child;
    return true;
  });
  return found;
}

}  // namespace

std::string LinkageName(const Libdw& dw, Dwarf_Die function) {
  for (const unsigned name : {DW_AT_linkage_name, DW_AT_MIPS_linkage_name}) {
    Dwarf_Attribute attribute;
    const char* mangled = dw.dwarf_formstring(dw.dwarf_attr_integrate(&function, name, &attribute));
    if (mangled != nullptr) return Demangle(mangled);
  }
  return {};
}

std::string QualifiedName(const Libdw& dw, Dwarf_Die function) {
  const char* const own_name = dw.dwarf_diename(&function);
  Dwarf_Die declaration = DeclarationOf(dw, function);
  Dwarf_Die scope;
  if (own_name == nullptr || dw.dwarf_diecu(&declaration, &scope, nullptr, nullptr) == nullptr) {
    return {};
  }
  std::string name;
  for (int depth = 0; depth < kMaxDieDepth; ++depth) {
    const std::optional<Dwarf_Die> child = ChildToward(dw, scope, declaration);
    if (!child || child->addr == declaration.addr) break;
    scope = *child;
    const int tag = dw.dwarf_tag(&scope);
    if (std::string whole = tag == DW_TAG_subprogram ? LinkageName(dw, scope) : "";
        !whole.empty()) {
      name = whole + "::";
    } else if (const char* scope_name = dw.dwarf_diename(&scope)) {
      absl::StrAppend(&name, scope_name, "::");
    } else if (tag != DW_TAG_lexical_block) {
      name += tag == DW_TAG_namespace ? "(anonymous namespace)::" : "{lambda}::";
    }
  }
  return Simplify(name + own_name);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
