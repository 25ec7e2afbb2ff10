#ifndef ENFORCE_SRC_TRACE_SYMBOLS_SYMBOL_TABLE_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_SYMBOL_TABLE_H_

#include <cstdint>
#include <vector>

#include "src/trace/object/elf.h"
#include "src/trace/range_index.h"
#include "src/trace/symbols/dwarf_frames.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The functions that a module's ELF files have names for.
class SymbolTable {
 public:
  void Add(const ElfImage& image);

  // Empty if no function holds `address`.
  SymbolNames Find(std::uint64_t address);

 private:
  struct Name {
    std::uint32_t table;
    std::uint32_t offset;
  };

  std::vector<Bytes> tables_;
  RangeIndex<Name> functions_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_SYMBOL_TABLE_H_
