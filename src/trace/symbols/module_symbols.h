#ifndef ENFORCE_SRC_TRACE_SYMBOLS_MODULE_SYMBOLS_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_MODULE_SYMBOLS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/modules/module.h"
#include "src/trace/symbols/binary.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Resolves addresses in one of this process's modules, and remembers the answers. The module may
// have been unloaded or replaced on disk since: an answer is right or unknown, never wrong.
class ModuleSymbols {
 public:
  // `reader` may be null.
  ModuleSymbols(const DebugReader* reader, const Mapping& mapping);

  // Whether this knows the very build that `mapping` was of.
  bool Describes(const Mapping& mapping) const { return mapping.unloads == unloads_; }

  // Whether a file of the module's could be read.
  bool has_file() const { return binary_ && binary_->found(); }

  // Null if `Resolve` has not been asked yet.
  const std::vector<Frame>* Find(std::uintptr_t offset) const;

  const std::vector<Frame>& Resolve(const Mapping& mapping, std::uintptr_t offset);

 private:
  void Open(const Mapping& mapping);

  const DebugReader* reader_;
  std::uint64_t unloads_;
  Frame place_;  // The module's path and build id.
  std::optional<Binary> binary_;
  std::unordered_map<std::uintptr_t, std::vector<Frame>> frames_by_offset_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_MODULE_SYMBOLS_H_
