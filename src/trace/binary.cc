#include "src/trace/binary.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "src/trace/demangle.h"

namespace enforce::internal {
namespace {

constexpr char kDebugRoot[] = "/usr/lib/debug";

// Looks where GDB does, and takes only a file that provably belongs to this build.
std::unique_ptr<ElfFile> FindDebugFile(const Libdw& libdw, const ElfFile* file,
                                       const std::string& build_id) {
  std::vector<std::string> paths;
  if (build_id.size() > 2) {
    paths.push_back(absl::StrCat(kDebugRoot, "/.build-id/", build_id.substr(0, 2), "/",
                                 build_id.substr(2), ".debug"));
  }
  const ElfFile::DebugLink link = file != nullptr ? file->Link() : ElfFile::DebugLink();
  if (!link.name.empty()) {
    const std::unique_ptr<char, decltype(&std::free)> real(realpath(file->path().c_str(), nullptr),
                                                           &std::free);
    std::string folder = real != nullptr ? real.get() : file->path();
    folder.erase(folder.rfind('/') + 1);
    for (const std::string& prefix : {folder, folder + ".debug/", kDebugRoot + folder}) {
      paths.push_back(prefix + link.name);
    }
  }
  for (std::string& path : paths) {
    std::unique_ptr<ElfFile> found = ElfFile::Open(libdw, std::move(path));
    if (found == nullptr) continue;
    const bool matches =
        build_id.empty() ? found->Checksum() == link.checksum : found->BuildId() == build_id;
    if (matches && found->ReadDwarf() != nullptr) return found;
  }
  return nullptr;
}

// What the macros expand to is inlined into the user's function, and is not the user's business.
bool IsOwnFrame(const Frame& frame) {
  return frame.inlined && absl::StrContains(frame.file, "enforce/internal/");
}

}  // namespace

Binary::Binary(const Libdw& libdw, std::unique_ptr<ElfFile> file, const std::string& build_id)
    : file_(std::move(file)) {
  Dwarf* dwarf = file_ != nullptr ? file_->ReadDwarf() : nullptr;
  if (dwarf == nullptr) {
    debug_file_ = FindDebugFile(libdw, file_.get(), build_id);
    if (debug_file_ != nullptr) dwarf = debug_file_->ReadDwarf();
  }
  if (dwarf != nullptr) debug_info_.emplace(libdw, dwarf);
}

bool Binary::Overwritten() const {
  return (file_ != nullptr && file_->Overwritten()) ||
         (debug_file_ != nullptr && debug_file_->Overwritten());
}

std::vector<Frame> Binary::Resolve(const Frame& place) {
  const std::uint64_t call = place.offset - 1;
  const auto find_symbol = [&] {
    for (ElfFile* file : {debug_file_.get(), file_.get()}) {
      if (const char* symbol = file != nullptr ? file->FindSymbol(call) : nullptr) {
        return Demangle(symbol);
      }
    }
    return std::string();
  };
  std::vector<Frame> frames;
  if (debug_info_) frames = debug_info_->Lookup(call, find_symbol);
  if (frames.empty()) frames.emplace_back().function = find_symbol();
  frames.erase(std::remove_if(frames.begin(), frames.end(), IsOwnFrame), frames.end());
  for (Frame& frame : frames) {
    frame.module = place.module;
    frame.offset = place.offset;
    frame.build_id = place.build_id;
  }
  return frames;
}

}  // namespace enforce::internal
