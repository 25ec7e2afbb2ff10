#ifndef ENFORCE_SRC_TRACE_MODULE_SYMBOLS_H_
#define ENFORCE_SRC_TRACE_MODULE_SYMBOLS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/binary.h"
#include "src/trace/libdw.h"
#include "src/trace/module.h"

namespace enforce::internal {

// Resolves addresses in one of this process's modules, and remembers the answers. The module may
// have been unloaded or replaced on disk since: an answer is right or unknown, never wrong.
class ModuleSymbols {
 public:
  // `libdw` may be null.
  ModuleSymbols(const Libdw* libdw, const Mapping& mapping);

  // Whether this knows the very build that `mapping` was of.
  bool Describes(const Mapping& mapping) const { return mapping.unloads == unloads_; }

  // The result is valid until the next call.
  const std::vector<Frame>& Resolve(const Mapping& mapping, std::uintptr_t address);

 private:
  void Open(const Mapping& mapping);

  const Libdw* libdw_;
  std::uint64_t unloads_;
  Frame place_;  // The module's path and build id.
  std::optional<Binary> binary_;
  std::unordered_map<std::uintptr_t, std::vector<Frame>> frames_by_offset_;
  std::vector<Frame> unresolved_;  // The last answer that was not worth remembering.
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_TRACE_MODULE_SYMBOLS_H_
