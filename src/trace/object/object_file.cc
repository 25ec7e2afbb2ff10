#include "src/trace/object/object_file.h"

#include <new>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

Bytes ObjectParts::Find(std::string_view name) const {
  for (const Section& section : sections) {
    if (section.name == name) return section.bytes;
  }
  return {};
}

std::unique_ptr<ObjectFile> ObjectFile::Open(std::string path, ReadFormat read) {
  auto file = std::make_unique<ObjectFile>(std::move(path));
  if (file->disk.bytes().empty() && file->disk.Close() == DiskFile::State::kLackedRoom)
    throw std::bad_alloc();
  return read(file->disk.bytes(), file->parts) ? std::move(file) : nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
