#include "src/trace/symbols/binary.h"

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "src/platform/linux/files.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr char kDebugRoot[] = "/usr/lib/debug";

// Where GDB looks for the debug file.
std::vector<std::string> DebugPaths(const ElfFile* file, std::string_view link,
                                    const std::string& build_id) {
  std::vector<std::string> paths;
  if (build_id.size() > 2) {
    paths.push_back(absl::StrCat(kDebugRoot, "/.build-id/", build_id.substr(0, 2), "/",
                                 build_id.substr(2), ".debug"));
  }
  if (const std::string name(link.substr(0, link.find('\0'))); !name.empty()) {
    const std::unique_ptr<char, decltype(&std::free)> real(realpath(file->path.c_str(), nullptr),
                                                           &std::free);
    std::string folder = real != nullptr ? real.get() : file->path;
    folder.erase(folder.rfind('/') + 1);
    for (const std::string& prefix : {folder, folder + ".debug/", kDebugRoot + folder})
      paths.push_back(prefix + name);
  }
  return paths;
}

// A link ends in the checksum.
bool HasChecksumOf(std::string_view link, const ElfFile& file, const DebugReader* reader) {
  const std::uint32_t checksum = reader != nullptr ? reader->Checksum(file.mapped.bytes()) : 0;
  return reader != nullptr && link.size() > sizeof(checksum) &&
         std::memcmp(&link[link.size() - sizeof(checksum)], &checksum, sizeof(checksum)) == 0;
}

}  // namespace

Binary::Binary(const DebugReader* reader, std::unique_ptr<ElfFile> file,
               const std::string& build_id)
    : file_(std::move(file)) {
  const auto read = [&](ElfFile& from) {
    errno = 0;
    if (reader != nullptr) debug_info_ = reader->Open(from);
    if (IsShortage(errno)) throw std::bad_alloc();
    from.mapped.CloseDescriptor();
  };
  if (file_ != nullptr) read(*file_);
  const std::string_view link = file_ != nullptr ? file_->image.Section(".gnu_debuglink") : "";
  for (std::string& path : DebugPaths(file_.get(), link, build_id)) {
    std::unique_ptr<ElfFile> found =
        debug_info_ == nullptr ? ElfFile::Open(std::move(path)) : nullptr;
    if (found == nullptr) continue;
    if (build_id.empty() ? HasChecksumOf(link, *found, reader) : found->BuildId() == build_id) {
      read(*(debug_file_ = std::move(found)));
    }
  }
  if (debug_file_ != nullptr) symbols_.Add(debug_file_->image);
  if (file_ != nullptr) symbols_.Add(file_->image);
  if (file_ != nullptr && debug_file_ == nullptr && reader != nullptr) {
    mini_debug_info_ = reader->DecompressXz(file_->image.Section(".gnu_debugdata"));
    symbols_.Add(ElfImage(mini_debug_info_));
  }
}

bool Binary::Overwritten() const {
  return (file_ != nullptr && file_->Overwritten()) ||
         (debug_file_ != nullptr && debug_file_->Overwritten());
}

std::vector<Frame> Binary::Resolve(const Frame& place) {
  const std::uint64_t call = place.offset - 1;
  auto [begin, names] = symbols_.Find(call);
  if (names.size() == SymbolTable::kMaxNames) names.back() = "others";
  const std::string name = absl::StrJoin(names, " or ");
  // The debug info of folded functions describes one of them, which may be the wrong one.
  std::vector<Frame> frames;
  if (debug_info_ != nullptr && names.size() <= 1)
    frames = debug_info_->Lookup({call, begin}, name);
  if (frames.empty()) frames.emplace_back().function = name;
  return AtPlace(std::move(frames), place);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
