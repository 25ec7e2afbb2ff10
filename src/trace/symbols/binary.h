#ifndef ENFORCE_SRC_TRACE_SYMBOLS_BINARY_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_BINARY_H_

#include <memory>
#include <string>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/symbols/debug_info.h"
#include "src/trace/symbols/elf_file.h"
#include "src/trace/symbols/symbol_table.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// All that is on disk about one build of a module: its own file, and its debug file.
class Binary {
 public:
  // `file` is of that build. It and `reader` may be null. The debug file is found by build id or by
  // the file's link.
  Binary(const DebugReader* reader, std::unique_ptr<ElfFile> file, const std::string& build_id);

  bool found() const { return file_ != nullptr || debug_file_ != nullptr; }
  bool has_debug_info() const { return debug_info_ != nullptr; }
  bool Overwritten() const;

  // The frames for `place`, which gives the module and the offset: innermost first, and at least
  // one.
  std::vector<Frame> Resolve(const Frame& place);

 private:
  std::unique_ptr<ElfFile> file_;
  std::unique_ptr<ElfFile> debug_file_;
  std::string mini_debug_info_;  // A stripped file's symbols, as Fedora packs them into it.
  SymbolTable symbols_;
  std::unique_ptr<DebugInfo> debug_info_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_BINARY_H_
