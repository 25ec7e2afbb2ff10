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
#include "src/trace/symbols/line_table.h"
#include "src/trace/symbols/range_index.h"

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

  std::vector<Frame> Lookup(CodePlace place, const std::string& symbol) override;

 private:
  struct Unit {
    // gold leaves the functions that it discards at addresses that others have. Only the symbol
    // tells them apart.
    const char* const* FindFunction(CodePlace place) const {
      return place.function ? functions.Find(place.address, *place.function)
                            : functions.Find(place.address);
    }

    Dwarf_CU* entries = nullptr;  // Null if they were split off, into a file that cannot be read.
    RangeIndex<const char*> functions;
    std::optional<LineTable> lines;
  };

  const Unit* FindUnit(CodePlace place);
  const Unit& Read(Dwarf_Die die);
  std::optional<LineTable> ReadLines(Dwarf_Die unit) const;
  std::vector<Dwarf_Die> FindCalls(Dwarf_Die function, std::uint64_t address) const;

  const Libdw& dw_;
  Dwarf* dwarf_;
  std::optional<RangeIndex<Dwarf_Die>> unit_ranges_;
  std::unordered_map<const Dwarf_CU*, Unit> units_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_DWARF_H_
