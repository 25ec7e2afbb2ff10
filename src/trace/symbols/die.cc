#include "src/trace/symbols/die.h"

#include <dwarf.h>

#include <functional>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "src/trace/symbols/demangle.h"
#include "src/trace/symbols/entry_scan.h"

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

bool Describe(const Libdw& dw, Dwarf_Die die, Abbreviation& abbreviation) {
  const int tag = dw.dwarf_tag(&die);
  if (tag == DW_TAG_invalid) return false;
  abbreviation.has_children = dw.dwarf_haschildren(&die) == 1;
  unsigned name = 0;
  unsigned form = 0;
  while (dw.dwarf_getabbrevattr(die.abbrev, abbreviation.forms.size(), &name, &form, nullptr) ==
         0) {
    abbreviation.forms.push_back(form);
    abbreviation.is_wanted |=
        tag == DW_TAG_subprogram && (name == DW_AT_low_pc || name == DW_AT_ranges);
  }
  return true;
}

}  // namespace

Dwarf_Die DieAt(const char* entry, Dwarf_CU* unit) {
  Dwarf_Die die = {};
  die.addr = const_cast<char*>(entry);
  die.cu = unit;
  return die;
}

void ForEachFunctionWithCode(const Libdw& dw, Dwarf_Die unit,
                             FunctionRef<void(const Dwarf_Die&)> visit) {
  UnitFormat format = {};
  dw.dwarf_cu_info(unit.cu, &format.version, nullptr, nullptr, nullptr, nullptr,
                   &format.address_size, &format.offset_size);
  ByteReader entries(SectionOf(dw, dw.dwarf_cu_getdwarf(unit.cu), "debug_info"));
  entries.Skip(dw.dwarf_dieoffset(&unit));
  if (entries.rest().data() != unit.addr) return;
  ScanEntries(
      entries.rest(), format,
      [&](const char* entry, Abbreviation& abbreviation) {
        return Describe(dw, DieAt(entry, unit.cu), abbreviation);
      },
      [&](const char* entry) { visit(DieAt(entry, unit.cu)); });
}

std::optional<Dwarf_Word> NumberOf(const Libdw& dw, Dwarf_Die die, unsigned attribute) {
  Dwarf_Attribute found;
  Dwarf_Word value = 0;
  if (dw.dwarf_formudata(dw.dwarf_attr(&die, attribute, &found), &value) != 0) return std::nullopt;
  return value;
}

// libdw too takes the first with the name.
std::string_view SectionOf(const Libdw& dw, Dwarf* dwarf, std::string_view name) {
  Elf* const elf = dw.dwarf_getelf(dwarf);
  std::size_t names = 0;
  dw.elf_getshdrstrndx(elf, &names);
  for (Elf_Scn* section = nullptr; (section = dw.elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr header;
    if (dw.gelf_getshdr(section, &header) == nullptr || (header.sh_flags & SHF_GROUP) != 0)
      continue;
    absl::string_view own = absl::NullSafeStringView(dw.elf_strptr(elf, names, header.sh_name));
    own = absl::StripSuffix(absl::StripPrefix(absl::StripPrefix(own, "."), "z"), ".dwo");
    if (std::string_view(own.data(), own.size()) != name) continue;
    const Elf_Data* const data = dw.elf_getdata(section, nullptr);
    if (data != nullptr && data->d_buf != nullptr)
      return {static_cast<const char*>(data->d_buf), data->d_size};
  }
  return {};
}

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
