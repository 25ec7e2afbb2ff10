#ifndef ENFORCE_SRC_TRACE_SYMBOLS_BINARY_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_BINARY_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/dwarf/debug_info.h"
#include "src/trace/object/object_file.h"
#include "src/trace/symbols/symbol_table.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// All that is on disk about one build of a module: its own file, its debug file, and the files that
// those name. It holds no descriptor between calls.
class Binary : dwarf::SplitFiles {
 public:
  // `own` is of that build, or null. The debug file is found by build id or by the file's link. A
  // `.dwo` file's id does not cover its lines, so one that is newer than both `own` and
  // `loaded_at` is not believed.
  Binary(std::unique_ptr<ObjectFile> own, const std::string& build_id,
         std::int64_t loaded_at = INT64_MAX);
  virtual ~Binary() = default;

  bool found() const { return !files_.empty(); }
  bool has_debug_info() const { return debug_info_.has_value(); }

  // The frames for `place`, which gives the module and the offset: innermost first, and at least
  // one. There is no answer if a file has changed, nor from then on.
  std::optional<std::vector<Frame>> Resolve(const Frame& place);

 private:
  ObjectFile* Keep(std::unique_ptr<ObjectFile> file);
  ObjectFile* FindDebugFile(const ObjectFile* file, const std::string& build_id);
  void ReadDebugInfo(const ObjectFile& file);
  std::vector<dwarf::Sections> Find(std::uint64_t split_id, const std::string& path) override;
  bool CloseFiles();

  std::int64_t newest_;
  std::vector<std::unique_ptr<ObjectFile>> files_;
  std::optional<const ObjectFile*> package_;  // Once it has been looked for.
  SymbolTable symbols_;
  std::optional<dwarf::DebugInfo> debug_info_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_BINARY_H_
