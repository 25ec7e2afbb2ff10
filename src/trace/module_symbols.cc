#include "src/trace/module_symbols.h"

#include <sys/auxv.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>
#include <string_view>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/debugging/symbolize.h"
#include "absl/strings/strip.h"
#include "src/trace/elf_file.h"

namespace enforce::internal {
namespace {

struct MappedFile {
  std::string path;
  bool deleted = false;
};

// Looking for other files would overwrite `errno`, and the lack of memory be taken for an answer.
MappedFile NoFile() {
  if (errno == ENOMEM) throw std::bad_alloc();
  return {};
}

// The file that is mapped at `address` now. The kernel's path holds after a `chdir` or a rename.
MappedFile FileAt(std::uintptr_t address) {
  std::FILE* const maps = std::fopen("/proc/self/maps", "re");
  if (maps == nullptr) return NoFile();
  char* line = nullptr;
  const absl::Cleanup close = [&] {
    std::free(line);
    std::fclose(maps);
  };
  std::size_t capacity = 0;
  for (ssize_t size = 0; (size = getline(&line, &capacity, maps)) > 0;) {
    absl::string_view text(line, static_cast<std::size_t>(size) - 1);
    const char* const text_end = text.data() + text.size();
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
    std::from_chars(std::from_chars(line, text_end, begin, 16).ptr + 1, text_end, end, 16);
    if (address >= end) continue;
    if (address < begin || text.find('/') == absl::string_view::npos) break;
    text.remove_prefix(text.find('/'));
    const bool deleted = absl::ConsumeSuffix(&text, " (deleted)");
    return {std::string(text), deleted};
  }
  return NoFile();
}

// Whether the module is known to be still at its address. A build id can prove more.
bool StillLoaded(const Mapping& mapping) {
  return mapping.module->permanent || mapping.unloads == CountUnloads();
}

// Abseil goes by what is loaded and remembers it, so it is asked only if that cannot have changed.
std::string SymbolizeWithAbseil(const Mapping& mapping, std::uintptr_t address) {
  char name[1024];
  const bool unchanged =
      (mapping.module->permanent || CountUnloads() == 0) && !FileAt(mapping.begin).deleted;
  if (!unchanged || !absl::Symbolize(reinterpret_cast<void*>(address - 1), name, sizeof(name))) {
    return {};
  }
  return name;
}

// libdw aborts when some of its allocations fail, so it is not called near the end of the heap. The
// block is never touched, and is too large for glibc to adjust its thresholds to it.
bool HasHeadroom(const Libdw* libdw) {
  constexpr std::size_t kHeadroom = std::size_t{33} << 20;
  const int saved_errno = errno;
  void* volatile const block = (libdw != nullptr ? libdw->malloc : &std::malloc)(kHeadroom);
  const bool allocated = block != nullptr;
  (libdw != nullptr ? libdw->free : &std::free)(block);
  errno = saved_errno;
  return allocated;
}

}  // namespace

ModuleSymbols::ModuleSymbols(const Libdw* libdw, const Mapping& mapping)
    : libdw_(libdw), unloads_(mapping.unloads) {
  place_.module = mapping.module->path;
  place_.build_id = ToHex(mapping.module->build_id);
  if (place_.module.empty()) place_.module = FileAt(mapping.begin).path;
  if (place_.module.empty()) place_.module = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
}

void ModuleSymbols::Open(const Mapping& mapping) {
  const auto open = [&](const std::string& path) {
    std::unique_ptr<ElfFile> file = ElfFile::Open(*libdw_, path);
    if (file != nullptr && file->BuildId() != place_.build_id) file.reset();
    return file;
  };
  const bool has_id = !place_.build_id.empty();
  std::unique_ptr<ElfFile> file = has_id ? open(place_.module) : nullptr;
  if (file == nullptr) {
    const MappedFile mapped = FileAt(mapping.begin);
    if (!mapped.deleted) {
      file = open(mapped.path);
    } else if (mapping.module->path.empty()) {
      file = open("/proc/self/exe");
    }
    if (!has_id && !StillLoaded(mapping)) file.reset();
  }
  binary_.emplace(*libdw_, std::move(file), place_.build_id);
}

const std::vector<Frame>& ModuleSymbols::Resolve(const Mapping& mapping, std::uintptr_t address) {
  const std::uintptr_t offset = address - mapping.bias;
  if (const auto known = frames_by_offset_.find(offset); known != frames_by_offset_.end()) {
    return known->second;
  }
  place_.offset = offset;
  std::vector<Frame> frames;
  if (!HasHeadroom(libdw_)) return unresolved_ = {place_};
  if (libdw_ != nullptr) {
    if (!binary_ || binary_->Overwritten()) Open(mapping);
    frames = binary_->Resolve(place_);
  } else {
    frames.emplace_back(place_).function = SymbolizeWithAbseil(mapping, address);
  }
  return frames_by_offset_[offset] = std::move(frames);
}

}  // namespace enforce::internal
