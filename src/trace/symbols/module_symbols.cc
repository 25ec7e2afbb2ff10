#include "src/trace/symbols/module_symbols.h"

#include <memory>
#include <utility>

#include "src/trace/symbols/elf_file.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ModuleSymbols::ModuleSymbols(const DebugReader* reader, const Mapping& mapping)
    : reader_(reader), unloads_(mapping.unloads) {
  place_.module = mapping.module->path;
  place_.build_id = ToHex(mapping.module->build_id);
  if (place_.module.empty()) place_.module = FindMappedPath(mapping.begin).path;
  if (char buffer[1024]; place_.module.empty()) place_.module = ExecutablePath(buffer);
}

void ModuleSymbols::Open(const Mapping& mapping) {
  const auto open = [&](const std::string& path) {
    std::unique_ptr<ElfFile> file = ElfFile::Open(path);
    if (file != nullptr && file->BuildId() != place_.build_id) file.reset();
    return file;
  };
  const bool has_id = !place_.build_id.empty();
  std::unique_ptr<ElfFile> file = has_id ? open(place_.module) : nullptr;
  if (file == nullptr) {
    const MappedPath mapped = FindMappedPath(mapping.begin);
    if (!mapped.deleted) {
      file = open(mapped.path);
    } else if (mapping.module->path.empty()) {
      file = open(kExecutable);
    }
    if (!has_id && !IsStillLoaded(mapping)) file.reset();
  }
  binary_.emplace(reader_, std::move(file), place_.build_id);
}

const std::vector<Frame>* ModuleSymbols::Find(std::uintptr_t offset) const {
  const auto known = frames_by_offset_.find(offset);
  return known != frames_by_offset_.end() ? &known->second : nullptr;
}

const std::vector<Frame>& ModuleSymbols::Resolve(const Mapping& mapping, std::uintptr_t offset) {
  if (!binary_ || binary_->Overwritten()) Open(mapping);
  place_.offset = offset;
  return frames_by_offset_.emplace(offset, binary_->Resolve(place_)).first->second;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
