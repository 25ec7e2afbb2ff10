#ifndef ENFORCE_SRC_TRACE_DEBUG_INFO_H_
#define ENFORCE_SRC_TRACE_DEBUG_INFO_H_

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "enforce/internal/platform/function_ref.h"
#include "enforce/trace.h"
#include "src/trace/libdw.h"

namespace enforce::internal {

// Finds functions, inlined calls and lines in one file's DWARF. It reads only the compilation units
// that it is asked about.
class DebugInfo {
 public:
  // Names a function that is not inlined and has no linkage name; empty if it cannot.
  using FindSymbol = FunctionRef<std::string()>;

  DebugInfo(const Libdw& libdw, Dwarf* dwarf) : dw_(libdw), dwarf_(dwarf) {}

  // The calls that are in progress at `address`, innermost first; none if it is not described.
  std::vector<Frame> Lookup(std::uint64_t address, FindSymbol find_symbol);

 private:
  // Finds the entry that covers an address.
  class RangeIndex {
   public:
    void Add(const Libdw& dw, Dwarf_Die die);
    void Sort();
    std::optional<Dwarf_Die> Find(std::uint64_t address) const;

   private:
    struct Range {
      std::uint64_t begin;
      std::uint64_t end;
      Dwarf_Die die;
    };
    std::vector<Range> ranges_;
  };

  struct Unit {
    std::optional<RangeIndex> outer_functions;  // Those directly in a namespace.
    std::optional<RangeIndex> all_functions;
  };

  std::optional<Dwarf_Die> FindUnitByScan(std::uint64_t address);
  std::optional<Dwarf_Die> FindFunction(Dwarf_Die unit, std::uint64_t address);
  void IndexFunctions(Dwarf_Die parent, bool everywhere, int depth, RangeIndex& index) const;
  std::vector<Dwarf_Die> FindCalls(Dwarf_Die function, std::uint64_t address) const;
  std::string PathOf(Dwarf_Die unit, const char* file) const;
  void SetLine(Dwarf_Die unit, std::uint64_t address, Frame& frame) const;
  void SetCallSite(Dwarf_Die unit, Dwarf_Die call, Frame& frame) const;

  const Libdw& dw_;
  Dwarf* dwarf_;
  std::optional<RangeIndex> unit_ranges_;
  std::unordered_map<const Dwarf_CU*, Unit> units_;
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_TRACE_DEBUG_INFO_H_
