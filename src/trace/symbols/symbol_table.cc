#include "src/trace/symbols/symbol_table.h"

#include <algorithm>
#include <utility>

#include "src/trace/symbols/demangle.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

SymbolTable::Function SymbolTable::Find(std::uint64_t address) {
  const std::vector<Symbol> symbols = FindSymbols(address);
  if (symbols.empty()) return {};
  std::vector<std::string> names;
  for (const Symbol& symbol : symbols) {
    // A name such as `__libc_malloc` is a library's own alias, and no function of its own.
    const bool is_alias = symbol.name[0] == '_' && symbol.name[1] != 'Z';
    if (is_alias || symbol.begin != symbols[0].begin) continue;
    std::string name = Demangle(symbol.name);
    if (std::find(names.begin(), names.end(), name) == names.end())
      names.push_back(std::move(name));
    if (names.size() == kMaxNames) break;
  }
  if (names.empty()) names.push_back(Demangle(symbols[0].name));
  return {symbols[0].begin, std::move(names)};
}

std::vector<Symbol> SymbolTable::FindSymbols(std::uint64_t address) {
  const auto collect = [&](auto wanted) {
    std::vector<Symbol> found;
    for (const ElfImage& image : images_) {
      image.ForEachFunction([&](const Symbol& symbol) {
        if (wanted(symbol)) found.push_back(symbol);
      });
    }
    return found;
  };
  // Sorting the symbols costs about as much as this many scans.
  constexpr int kScans = 48;
  if (scans_ < kScans) {
    ++scans_;
    return collect([&](const Symbol& symbol) { return symbol.Holds(address); });
  }
  if (!by_end_) {
    std::vector<Symbol> all = collect([](const Symbol&) { return true; });
    std::stable_sort(all.begin(), all.end(),
                     [](const Symbol& a, const Symbol& b) { return a.end < b.end; });
    by_end_ = std::move(all);
  }
  const auto holds = [&](const Symbol& symbol) { return symbol.Holds(address); };
  // It is the next one, unless one function lies inside another.
  const auto next = std::partition_point(by_end_->begin(), by_end_->end(),
                                         [&](const Symbol& s) { return s.end <= address; });
  const auto first = std::find_if(next, by_end_->end(), holds);
  return {first, std::find_if_not(first, by_end_->end(), holds)};
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
