#include "src/trace/object/elf_note.h"

#include <elf.h>
#include <link.h>

#include "src/trace/byte_reader.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

std::string_view FindBuildIdNote(std::string_view notes, std::uint64_t alignment) {
  const std::uint64_t mask = alignment == 8 ? 7 : 3;
  for (ByteReader reader(notes); !reader.done();) {
    const std::uint64_t name_size = reader.Fixed<std::uint32_t>();
    const std::uint64_t size = reader.Fixed<std::uint32_t>();
    const auto type = reader.Fixed<std::uint32_t>();
    const std::string_view name = reader.Bytes(name_size);
    reader.Skip((0 - sizeof(ElfW(Nhdr)) - name_size) & mask);
    const std::string_view content = reader.Bytes(size);
    if (type == NT_GNU_BUILD_ID && name.starts_with("GNU")) return content;
    reader.Skip((0 - size) & mask);
  }
  return {};
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
