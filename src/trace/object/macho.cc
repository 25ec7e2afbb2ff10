// The UUID and the sections of a 64-bit Mach-O file for one processor, such as a `.dSYM` holds.

#include <cstring>

#include "src/trace/object/object_file.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Command {
  std::uint32_t kind, size;
};

struct SectionHeader {
  char name[16], segment[16];
  std::uint64_t address, size;
  std::uint32_t offset, unused[7];
};

void ReadSegment(Bytes file, Bytes command, ObjectParts& parts) {
  constexpr std::uint64_t kSegmentSize = 72;
  for (Bytes rest = command.Part(kSegmentSize); !rest.empty();
       rest = rest.Part(sizeof(SectionHeader))) {
    const auto section = rest.At<SectionHeader>(0);
    const std::string_view name(section.name, strnlen(section.name, sizeof(section.name)));
    if (!name.starts_with("__debug_")) continue;
    parts.sections.push_back(
        {name == "__debug_str_offs" ? "debug_str_offsets" : std::string(name.substr(2)),
         file.Part(section.offset, section.size)});
  }
}

}  // namespace

bool ReadMachO(Bytes file, ObjectParts& parts) {
  constexpr std::uint32_t kMagic = 0xFEEDFACF;
  constexpr std::uint32_t kSegment = 0x19;
  constexpr std::uint32_t kUuid = 0x1B;
  if (file.At<std::uint32_t>(0) != kMagic) return false;
  for (Bytes rest = file.Part(32, file.At<std::uint32_t>(20)); !rest.empty();) {
    const auto [kind, size] = rest.At<Command>(0);
    if (size < sizeof(Command)) break;
    if (kind == kSegment) ReadSegment(file, rest.Part(0, size), parts);
    if (char uuid[16]; kind == kUuid)
      parts.build_id = rest.Part(sizeof(Command)).CopyTo(uuid, sizeof(uuid));
    rest = rest.Part(size);
  }
  return true;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
