// Frames from DWARF, for any format of file.

#ifndef ENFORCE_SRC_TRACE_SYMBOLS_DWARF_FRAMES_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_DWARF_FRAMES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/dwarf/debug_info.h"
#include "src/trace/object/object_file.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// `suffix` is ".dwo" for those of split units.
dwarf::Sections DwarfSectionsOf(const ObjectParts& parts, std::string_view suffix = "");

// What a module's symbols say about an address.
struct SymbolNames {
  static constexpr std::size_t kMaxNames = 4;

  // Unless it has that name, or enough of them.
  void Add(std::string name);

  std::optional<dwarf::Extent> extent;
  std::vector<std::string> names;  // Several if equal functions have been folded into one.
};

// The calls that are in progress at `address`: innermost first, and at least one. `debug_info` may
// be null.
std::vector<Frame> FindFrames(dwarf::DebugInfo* debug_info, std::uint64_t address,
                              SymbolNames symbols);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_DWARF_FRAMES_H_
