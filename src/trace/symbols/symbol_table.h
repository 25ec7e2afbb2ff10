#ifndef ENFORCE_SRC_TRACE_SYMBOLS_SYMBOL_TABLE_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_SYMBOL_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "src/trace/symbols/elf_file.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The functions that a module's files have names for.
class SymbolTable {
 public:
  static constexpr std::size_t kMaxNames = 4;

  void Add(ElfImage image) { images_.push_back(image); }

  // It has several names if the compiler or the linker has folded equal functions into one; at most
  // `kMaxNames` are given.
  struct Function {
    std::optional<std::uint64_t> begin;
    std::vector<std::string> names;
  };

  // Empty if no function holds `address`.
  Function Find(std::uint64_t address);

 private:
  std::vector<Symbol> FindSymbols(std::uint64_t address);

  std::vector<ElfImage> images_;
  int scans_ = 0;
  std::optional<std::vector<Symbol>> by_end_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_SYMBOL_TABLE_H_
