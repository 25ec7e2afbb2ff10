#ifndef ENFORCE_SRC_TRACE_SYMBOLS_DWARF_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_DWARF_H_

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/symbols/debug_info.h"
#include "src/trace/symbols/libdw.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Finds functions, inlined calls and lines in one file's DWARF. It reads only the compilation units
// that it is asked about.
class DwarfInfo final : public DebugInfo {
 public:
  DwarfInfo(const Libdw& libdw, Dwarf* adopted) : dw_(libdw), dwarf_(adopted) {}
  DwarfInfo(const DwarfInfo&) = delete;
  DwarfInfo& operator=(const DwarfInfo&) = delete;
  ~DwarfInfo() override { dw_.dwarf_end(dwarf_); }

  std::vector<Frame> Lookup(std::uint64_t address, const std::string& symbol) override;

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
    bool is_missing = false;  // It was split off, into a file that cannot be read.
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

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_DWARF_H_
