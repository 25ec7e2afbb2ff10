#include "src/trace/symbols/binary.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "enforce/internal/platform/paths.h"
#include "src/trace/dwarf/package.h"
#include "src/trace/symbols/place.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr char kDebugRoot[] = "/usr/lib/debug";

std::string PathByBuildId(const std::string& id) {
  return id.size() > 2
             ? absl::StrCat(kDebugRoot, "/.build-id/", id.substr(0, 2), "/", id.substr(2), ".debug")
             : "";
}

std::string RealPath(const ObjectFile& file) {
  char real[PATH_MAX];
  return realpath(file.path.c_str(), real) != nullptr ? real : file.path;
}

// With its last slash.
std::string FolderOf(const ObjectFile& file) {
  const std::string path = RealPath(file);
  return path.substr(0, path.rfind('/') + 1);
}

template <class Accept>
std::unique_ptr<ObjectFile> OpenFirst(const std::vector<std::string>& paths, Accept accept) {
  for (const std::string& path : paths) {
    std::unique_ptr<ObjectFile> file = ObjectFile::Open(path, ReadElf);
    if (file != nullptr && accept(*file)) return file;
  }
  return nullptr;
}

// What names the file that dwz has made, or what that file says of itself.
struct SharedLink {
  explicit SharedLink(const ObjectParts& parts) {
    if (const Bytes gnu = parts.Find("gnu_debugaltlink"); !gnu.empty()) {
      path = gnu.StringAt(0);
      id = gnu.Part(path.size() + 1, kMaxId).Load().view();
    } else if (const Bytes standard = parts.Find("debug_sup").Part(3); !standard.empty()) {
      path = standard.StringAt(0);
      id = standard.Part(path.size() + 2, kMaxId).Load().view();  // Its size comes first.
    }
  }

  static constexpr std::uint64_t kMaxId = 127;

  std::string path;
  std::string id;
};

}  // namespace

Binary::Binary(std::unique_ptr<ObjectFile> own, const std::string& build_id, std::int64_t loaded_at)
    : newest_(own != nullptr ? std::max(own->disk.modified(), loaded_at) : loaded_at) {
  ObjectFile* const file = Keep(std::move(own));
  if (file != nullptr) ReadDebugInfo(*file);
  ObjectFile* const debug_file = has_debug_info() ? nullptr : FindDebugFile(file, build_id);
  if (debug_file != nullptr) {
    ReadDebugInfo(*debug_file);
    symbols_.Add(ElfImage(debug_file->disk.bytes()));
  }
  if (file != nullptr) symbols_.Add(ElfImage(file->disk.bytes()));
  if (file != nullptr &&
      debug_file == nullptr) {  // Fedora packs a stripped file's symbols into it.
    constexpr std::uint64_t kMaxRatio = 64;
    const Bytes packed = file->parts.Find("gnu_debugdata");
    symbols_.Add(
        ElfImage(file->parts.Decompress(Compression::kXz, packed, kMaxRatio * packed.size())));
  }
  CloseFiles();
}

ObjectFile* Binary::Keep(std::unique_ptr<ObjectFile> file) {
  return file != nullptr ? files_.emplace_back(std::move(file)).get() : nullptr;
}

// Where GDB looks for it. A link ends in the file's checksum.
ObjectFile* Binary::FindDebugFile(const ObjectFile* file, const std::string& build_id) {
  std::vector<std::string> paths = {PathByBuildId(build_id)};
  const Bytes link = file != nullptr ? file->parts.Find("gnu_debuglink") : Bytes();
  if (const std::string name = link.StringAt(0); !name.empty()) {
    const std::string folder = FolderOf(*file);
    for (const std::string& prefix : {folder, folder + ".debug/", kDebugRoot + folder})
      paths.push_back(prefix + name);
  }
  return Keep(OpenFirst(paths, [&](ObjectFile& found) {
    return build_id.empty() ? Crc32(found.disk.bytes()) == link.At<std::uint32_t>(link.size() - 4)
                            : ToHex(found.parts.build_id) == build_id;
  }));
}

void Binary::ReadDebugInfo(const ObjectFile& file) {
  const dwarf::Sections sections = DwarfSectionsOf(file.parts);
  if (sections.info.empty()) return;
  dwarf::Sections shared;
  if (const SharedLink link(file.parts); !link.path.empty()) {
    const std::string path = link.path[0] == '/' ? link.path : FolderOf(file) + link.path;
    const ObjectFile* const found =
        Keep(OpenFirst({path, PathByBuildId(ToHex(link.id))}, [&](const ObjectFile& other) {
          return other.parts.build_id == link.id || SharedLink(other.parts).id == link.id;
        }));
    if (found == nullptr) return;
    shared = DwarfSectionsOf(found->parts);
  }
  debug_info_.emplace(sections, shared, static_cast<SplitFiles&>(*this));
}

std::vector<dwarf::Sections> Binary::Find(std::uint64_t split_id, const std::string& path) {
  const auto is_old_enough = [&](const ObjectFile& file) {
    return file.disk.modified() <= newest_;
  };
  if (!package_) {
    const std::string program = RealPath(*files_[0]);
    package_ = Keep(OpenFirst(
        {program + ".dwp", program.substr(0, program.rfind(".debug")) + ".dwp"}, is_old_enough));
  }
  if (const ObjectFile* const package = *package_) {
    if (const auto found = dwarf::FindInPackage(DwarfSectionsOf(package->parts, ".dwo"),
                                                package->parts.Find("debug_cu_index"), split_id))
      return {*found};
  }
  const ObjectFile* const file =
      Keep(OpenFirst({path, FolderOf(*files_[0]) + std::string(BaseName(path))}, is_old_enough));
  if (file == nullptr) return {};
  // With `-fdebug-types-section`, each type has a section of this name too.
  std::vector<dwarf::Sections> found;
  dwarf::Sections sections = DwarfSectionsOf(file->parts, ".dwo");
  for (const auto& [name, bytes] : file->parts.sections) {
    if (name == "debug_info.dwo") sections.info = bytes, found.push_back(sections);
  }
  return found;
}

// Returns whether none has changed.
bool Binary::CloseFiles() {
  DiskFile::State worst = DiskFile::State::kSame;
  for (const std::unique_ptr<ObjectFile>& file : files_)
    worst = std::max(worst, file->disk.Close());
  if (worst == DiskFile::State::kLackedRoom) throw std::bad_alloc();
  return worst == DiskFile::State::kSame;
}

std::optional<std::vector<Frame>> Binary::Resolve(const Frame& place) {
  const std::uint64_t call = place.offset - 1;
  std::vector<Frame> frames =
      FindFrames(debug_info_ ? &*debug_info_ : nullptr, call, symbols_.Find(call));
  return CloseFiles() ? std::optional(AtPlace(std::move(frames), place)) : std::nullopt;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
