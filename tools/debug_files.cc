#include "tools/debug_files.h"

#include <utility>

#include "absl/strings/escaping.h"
#include "enforce/enforce.h"
#include "src/trace/symbols/place.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

namespace fs = std::filesystem;

std::unique_ptr<ObjectFile> OpenObject(const fs::path& path) {
  return ObjectFile::Open(path, [](Bytes file, ObjectParts& parts) {
    return ReadElf(file, parts) || ReadMachO(file, parts);
  });
}

std::string BuildIdOf(const ObjectFile& file) { return ToHex(file.parts.build_id); }

}  // namespace

void DebugFiles::Add(const fs::path& path) {
  ENFORCE(fs::exists(path), errors::NotFound("%s does not exist", path));
  if (!fs::is_directory(path)) {
    const std::unique_ptr<ObjectFile> file = OpenObject(path);
    ENFORCE(file,
            errors::InvalidArgument(
                "%s cannot be read as an ELF file, nor as a Mach-O file for one processor", path));
    ENFORCE(!BuildIdOf(*file).empty(),
            errors::InvalidArgument("%s has no build id; link with -Wl,--build-id", path));
    paths_by_build_id_.emplace(BuildIdOf(*file), path);
    return;
  }
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied)) {
    if (const std::unique_ptr<ObjectFile> file = OpenObject(entry.path())) {
      paths_by_build_id_.emplace(BuildIdOf(*file), entry.path());
    }
  }
}

const std::vector<Frame>& DebugFiles::Resolve(const Frame& place) {
  Build& build = builds_[place.build_id];
  if (build.binary == nullptr) {
    build.binary = Open(place);
    if (!build.binary->has_debug_info()) ExplainMissing(place);
  }
  const auto [entry, is_new] = build.frames_by_offset.try_emplace(place.offset);
  if (!is_new || !build.binary->found()) return entry->second;
  std::optional<std::vector<Frame>> frames = build.binary->Resolve(place);
  if (!frames) {
    build.binary = Open(place);
    if (build.binary->found()) frames = build.binary->Resolve(place);
  }
  if (frames) entry->second = *std::move(frames);
  return entry->second;
}

// A stripped copy may lie beside the debug file, so the first with debug info wins.
std::unique_ptr<Binary> DebugFiles::Open(const Frame& place) {
  std::vector<fs::path> paths;
  const auto [begin, end] = paths_by_build_id_.equal_range(place.build_id);
  for (auto entry = begin; entry != end; ++entry) paths.push_back(entry->second);
  paths.emplace_back(place.module);

  std::unique_ptr<Binary> best;
  for (const fs::path& path : paths) {
    std::unique_ptr<ObjectFile> file = OpenObject(path);
    if (file != nullptr && BuildIdOf(*file) != place.build_id) file.reset();
    auto binary = std::make_unique<Binary>(std::move(file), place.build_id);
    if (binary->has_debug_info()) return binary;
    if (best == nullptr || !best->found()) best = std::move(binary);
  }
  return best;
}

void DebugFiles::ExplainMissing(const Frame& place) {
  // The path comes from the log, and must not steer the terminal.
  warnings_ << "enforce-symbolize: no debug info for " << absl::Utf8SafeCHexEscape(place.module)
            << " with build id " << place.build_id << '\n';
  const std::string name = fs::path(place.module).filename();
  for (const auto& [build_id, path] : paths_by_build_id_) {
    if (build_id != place.build_id && (path.filename() == name || path.stem() == name)) {
      warnings_ << "  " << path << " does not match: its build id is " << build_id << '\n';
    }
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
