// Finds the functions, the inlined calls and the lines at an address, in DWARF 2 to 5.
//
// Scope. This folder knows only sections of bytes, and no format of file, so ELF, PE and Mach-O
// share it. It reads split units and packages, and the file that dwz shares among programs. It
// reads no types, variables or expressions, and demangles nothing.
//
// Constraints.
// - Any byte may be damaged. It never reads outside a section, recurses or aborts, and each loop is
//   bounded by a constant or by a section's size. Its only exception is `std::bad_alloc`, after
//   which the object must be dropped.
// - A program's debug info may be gigabytes. It reads only the units that it is asked about.
// - An answer is right or missing.
// - It is for one thread at a time.

#ifndef ENFORCE_SRC_TRACE_DWARF_DEBUG_INFO_H_
#define ENFORCE_SRC_TRACE_DWARF_DEBUG_INFO_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "src/trace/dwarf/line_table.h"
#include "src/trace/dwarf/unit.h"
#include "src/trace/range_index.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {

// Where the units that were split off are.
class SplitFiles {
 public:
  // The sections that may hold the unit. `path` is that of its `.dwo` file.
  virtual std::vector<Sections> Find(std::uint64_t split_id, const std::string& path) = 0;

 protected:
  ~SplitFiles() = default;
};

struct Extent {
  std::uint64_t begin;
  std::uint64_t end;
};

struct Call {
  Entry function;  // False if only the line is known.
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

struct Calls {
  std::vector<Call> in_progress;  // Innermost first. All but the last are inlined.
  std::vector<Entry> twins;       // Other functions that the last one's code may stand for.
};

class DebugInfo {
 public:
  // `shared` is empty unless dwz has made such a file.
  DebugInfo(const Sections& sections, const Sections& shared, SplitFiles& split_files);
  DebugInfo(const DebugInfo&) = delete;
  DebugInfo& operator=(const DebugInfo&) = delete;

  // `symbol` is the one that holds `address`, if there is one.
  Calls Lookup(std::uint64_t address, std::optional<Extent> symbol);

 private:
  // What has been read of a unit with code.
  struct Program {
    std::unique_ptr<UnitFile> split;
    Unit* unit = nullptr;  // Null if it was split off, into a file that cannot be read.
    RangeIndex<std::size_t> functions;
    std::vector<Entry> aliases;
    std::optional<LineTable> lines;
  };

  Calls LookUpIn(RangeIndex<std::uint64_t>& units, std::uint64_t address,
                 std::optional<Extent> symbol);
  void ReadListedUnits();
  void ReadUnlistedUnits();
  Program& Read(std::uint64_t offset);
  Unit* FindSplitUnit(Unit& skeleton, Program& program);

  UnitFile shared_;
  UnitFile file_;
  SplitFiles& split_files_;
  std::optional<RangeIndex<std::uint64_t>> listed_;  // In `.debug_aranges`, which Clang omits.
  std::optional<RangeIndex<std::uint64_t>> unlisted_;
  std::map<std::uint64_t, Program> programs_;
};

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_DWARF_DEBUG_INFO_H_
