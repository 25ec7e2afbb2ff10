#ifndef ENFORCE_SRC_TRACE_BINARY_H_
#define ENFORCE_SRC_TRACE_BINARY_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/debug_info.h"
#include "src/trace/elf_file.h"
#include "src/trace/libdw.h"

namespace enforce::internal {

// All that is on disk about one build of a module: its own file, and its debug file.
class Binary {
 public:
  // `file` is of that build, or null. The debug file is found by build id or by the file's link.
  Binary(const Libdw& libdw, std::unique_ptr<ElfFile> file, const std::string& build_id);

  bool found() const { return file_ != nullptr || debug_file_ != nullptr; }
  bool has_debug_info() const { return debug_info_.has_value(); }
  bool Overwritten() const;

  // The frames for `place`, which gives the module and the offset: innermost first, and at least
  // one.
  std::vector<Frame> Resolve(const Frame& place);

 private:
  std::unique_ptr<ElfFile> file_;
  std::unique_ptr<ElfFile> debug_file_;
  std::optional<DebugInfo> debug_info_;
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_TRACE_BINARY_H_
