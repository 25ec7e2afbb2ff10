// Symbols from ELF files, and their debug info.

#include <cerrno>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "src/trace/modules/elf.h"
#include "src/trace/symbols/binary.h"
#include "src/trace/symbols/elf_file.h"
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
    errno = 0;
    if (!binary_ || binary_->Overwritten()) OpenFiles(mapping);
    place_.offset = offset;
    std::vector<Frame> frames = binary_->found() ? binary_->Resolve(place_) : std::vector<Frame>();
    if (IsShortage(errno)) throw std::bad_alloc();
    return frames;
  }

 private:
  void OpenFiles(const Mapping& mapping);

  Frame place_;
  std::optional<Binary> binary_;
};

void ElfSymbols::OpenFiles(const Mapping& mapping) {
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
  binary_.emplace(DebugReader::Load(), std::move(file), place_.build_id);
}

}  // namespace

bool ModuleSymbols::Prepare() {
  if (!HasFreeDescriptors()) return false;
  const DebugReader* const reader = DebugReader::Load();
  return reader == nullptr || reader->HasHeadroom();
}

std::unique_ptr<ModuleSymbols> ModuleSymbols::Open(const Mapping& mapping) {
  return std::make_unique<ElfSymbols>(mapping);
}

void PeekAtSymbol(const Image& image, std::uintptr_t address, TextSink sink) noexcept {
  const MappedFile file(image.path.empty() ? kExecutable : image.path.data());
  const ElfImage elf(file.bytes());
  if (!elf.valid() || elf.BuildId() != image.build_id) return;
  const char* name = nullptr;
  elf.ForEachFunction([&](const Symbol& symbol) {
    if (symbol.Holds(address - image.range.bias)) name = symbol.name;
  });
  if (name != nullptr) sink(name);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
