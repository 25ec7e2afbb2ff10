// Debug info, from whichever reader the build has: libdw.cc, or no_debug_info.cc.

#ifndef ENFORCE_SRC_TRACE_SYMBOLS_DEBUG_INFO_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_DEBUG_INFO_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/symbols/elf_file.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct CodePlace {
  std::uint64_t address;
  std::optional<std::uint64_t> function;  // Where its symbol starts.
};

class DebugInfo {
 public:
  virtual ~DebugInfo() = default;

  // The calls that are in progress at `place`, innermost first; none if it is not described.
  // `symbol` names the outermost one if the debug info cannot do so as well.
  virtual std::vector<Frame> Lookup(CodePlace place, const std::string& symbol) = 0;
};

class DebugReader {
 public:
  // Null if there is none. It calls the loader the first time, and throws `std::bad_alloc` if that
  // may work later.
  static const DebugReader* Load();

  // Null if the file has no debug info, or none that can be trusted.
  virtual std::unique_ptr<DebugInfo> Open(const ElfFile& file) const = 0;

  // Of a debug link.
  virtual std::uint32_t Checksum(std::string_view bytes) const = 0;

  // Empty if it cannot.
  virtual std::string DecompressXz(std::string_view bytes) const = 0;

  // The reader may abort when an allocation fails, so it is not called near the end of its heap.
  virtual bool HasHeadroom() const = 0;

 protected:
  ~DebugReader() = default;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_DEBUG_INFO_H_
