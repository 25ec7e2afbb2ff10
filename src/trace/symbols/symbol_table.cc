#include "src/trace/symbols/symbol_table.h"

#include "src/trace/symbols/demangle.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

void SymbolTable::Add(const ElfImage& image) {
  image.ForEachFunction([&](const Symbol& symbol) {
    if (tables_.empty() || !(tables_.back() == symbol.names)) tables_.push_back(symbol.names);
    functions_.Add(symbol.begin, symbol.end,
                   {static_cast<std::uint32_t>(tables_.size() - 1), symbol.name});
  });
}

SymbolNames SymbolTable::Find(std::uint64_t address) {
  const auto symbols = functions_.Find(address);
  if (symbols.empty()) return {};
  // One function may lie inside another.
  SymbolNames found = {dwarf::Extent{symbols.back().begin, symbols.back().end}, {}};
  std::string alias;
  for (const auto& [begin, end, place] : symbols) {
    if (begin != found.extent->begin || found.names.size() == SymbolNames::kMaxNames) continue;
    const std::string name = tables_[place.table].StringAt(place.offset);
    // A name such as `__libc_malloc` is a library's own alias, and no function of its own.
    if (!name.starts_with("_") || name.starts_with("_Z")) {
      found.Add(Demangle(name));
    } else if (alias.empty()) {
      alias = name;
    }
  }
  if (found.names.empty()) found.Add(Demangle(alias));
  return found;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
