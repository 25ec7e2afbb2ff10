// Symbols from ELF files, and their debug info.

#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "src/trace/modules/elf.h"
#include "src/trace/object/elf.h"
#include "src/trace/symbols/binary.h"
#include "src/trace/symbols/module_symbols.h"
#include "src/trace/symbols/place.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

class ElfSymbols final : public ModuleSymbols {
 public:
  explicit ElfSymbols(const Mapping& mapping) : place_(PlaceOf(*mapping.module, 0)) {
    // The name that it was started by may be relative, and its link may have a remark.
    if (!mapping.module->path.empty()) return;
    if (MappedPath mapped = FindMappedPath(mapping.begin); !mapped.path.empty())
      place_.module = std::move(mapped.path);
  }

  std::vector<Frame> Resolve(const Mapping& mapping, std::uintptr_t offset) override {
    place_.offset = offset;
    // A file that has changed is opened again, and is then used only if it is still this build's.
    for (int tries = 0; tries < 2; ++tries) {
      if (!binary_) OpenFiles(mapping);
      if (!binary_->found()) break;
      if (auto frames = binary_->Resolve(place_)) return *std::move(frames);
      binary_.reset();
    }
    return {};
  }

 private:
  void OpenFiles(const Mapping& mapping);

  Frame place_;
  std::optional<Binary> binary_;
};

void ElfSymbols::OpenFiles(const Mapping& mapping) {
  const auto open = [&](const std::string& path) {
    std::unique_ptr<ObjectFile> file = ObjectFile::Open(path, ReadElf);
    if (file != nullptr && ToHex(file->parts.build_id) != place_.build_id) file.reset();
    return file;
  };
  const bool has_id = !place_.build_id.empty();
  std::unique_ptr<ObjectFile> file = has_id ? open(place_.module) : nullptr;
  if (file == nullptr) {
    const MappedPath mapped = FindMappedPath(mapping.begin);
    if (!mapped.deleted) {
      file = open(mapped.path);
    } else if (mapping.module->path.empty()) {
      file = open(kExecutable);
    }
    if (!has_id && !IsStillLoaded(mapping)) file.reset();
  }
  binary_.emplace(std::move(file), place_.build_id, mapping.module->loaded_at);
}

}  // namespace

bool ModuleSymbols::Prepare() { return true; }

std::unique_ptr<ModuleSymbols> ModuleSymbols::Open(const Mapping& mapping) {
  return std::make_unique<ElfSymbols>(mapping);
}

void PeekAtSymbol(const Image& image, std::uintptr_t address, TextSink sink) noexcept {
  DiskFile file(image.path.empty() ? kExecutable : image.path.data());
  const ElfImage elf(file.bytes());
  if (char id[256]; !elf.valid() || elf.BuildId(id) != image.build_id) return;
  char room[1024];
  std::string_view name;
  elf.ForEachFunction([&](const Symbol& symbol) {
    if (address - image.range.bias - symbol.begin < symbol.end - symbol.begin)
      name = symbol.names.Part(symbol.name).CopyTo(room, sizeof(room));
  });
  if (!name.empty()) sink(name.substr(0, name.find('\0')));
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
