#ifndef ENFORCE_TOOLS_DEBUG_FILES_H_
#define ENFORCE_TOOLS_DEBUG_FILES_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <ostream>
#include <string>
#include <unordered_map>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/symbols/binary.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The files that a log's frames may be resolved with. They are matched by build id and nothing
// else.
class DebugFiles {
 public:
  // `warnings` hears once of each module that has no debug info.
  explicit DebugFiles(std::ostream& warnings) : warnings_(warnings) {}

  // Adds a file, or all the files under a folder. Throws if it cannot be read or is of no use.
  void Add(const std::filesystem::path& path);

  // The frames at a module's offset; none if nothing is known about it.
  const std::vector<Frame>& Resolve(const Frame& place);

 private:
  struct Build {
    std::unique_ptr<Binary> binary;
    std::unordered_map<std::uintptr_t, std::vector<Frame>> frames_by_offset;
  };

  std::unique_ptr<Binary> Open(const Frame& place);
  void ExplainMissing(const Frame& place);

  std::ostream& warnings_;
  std::multimap<std::string, std::filesystem::path> paths_by_build_id_;
  std::map<std::string, Build> builds_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_TOOLS_DEBUG_FILES_H_
