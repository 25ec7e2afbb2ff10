// The modules of macOS. A module's bias is its slide, so a frame's offset is what `atos -o` takes.

#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <mach-o/loader.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "src/platform/fork.h"
#include "src/trace/modules/image.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

const mach_header_64& HeaderAt(std::uintptr_t begin) {
  return *reinterpret_cast<const mach_header_64*>(begin);
}

template <class Command, class Visit>
void ForEachCommand(const mach_header_64& header, std::uint32_t kind, Visit visit) {
  const auto* next = reinterpret_cast<const char*>(&header + 1);
  for (std::uint32_t i = 0; i < header.ncmds; ++i) {
    const auto* const command = reinterpret_cast<const load_command*>(next);
    if (command->cmd == kind) visit(*reinterpret_cast<const Command*>(next));
    next += command->cmdsize;
  }
}

bool IsNamed(const segment_command_64& segment, const char* name) {
  return std::strncmp(segment.segname, name, sizeof(segment.segname)) == 0;
}

// The system's libraries lie in one cache, with the data of each far from its code.
bool IsInCache(const mach_header_64& header) { return (header.flags & MH_DYLIB_IN_CACHE) != 0; }

// Where the function that holds `address` starts. Even a stripped module lists that, as steps in
// LEB128.
std::uintptr_t StartOfFunction(const Mapping& mapping, std::uintptr_t address) {
  const mach_header_64& header = HeaderAt(mapping.begin);
  std::uintptr_t file =
      0;  // Where the file would start, if it were all mapped as its last segment is.
  ForEachCommand<segment_command_64>(header, LC_SEGMENT_64, [&](const auto& segment) {
    if (IsNamed(segment, SEG_LINKEDIT)) file = mapping.bias + segment.vmaddr - segment.fileoff;
  });
  std::uintptr_t start = 0;
  ForEachCommand<linkedit_data_command>(header, LC_FUNCTION_STARTS, [&](const auto& list) {
    std::uintptr_t next = mapping.begin;
    unsigned shift = 0;
    for (const char byte :
         std::string_view(reinterpret_cast<const char*>(file + list.dataoff), list.datasize)) {
      next += static_cast<std::uintptr_t>(byte & 0x7F) << shift;
      shift = (byte & 0x80) != 0 ? shift + 7 : 0;
      if (next > address) break;
      if (shift == 0) start = next;
    }
  });
  return start;
}

}  // namespace

bool FindImage(std::uintptr_t address, Image& image) noexcept {
  const LoaderPass pass;
  Dl_info found = {};
  if (!pass || dladdr(reinterpret_cast<void*>(address), &found) == 0) return false;
  const auto begin = reinterpret_cast<std::uintptr_t>(found.dli_fbase);
  const mach_header_64& header = HeaderAt(begin);
  std::uintptr_t text = 0;
  std::uintptr_t end = 0;
  ForEachCommand<segment_command_64>(header, LC_SEGMENT_64, [&](const auto& segment) {
    const bool is_text = IsNamed(segment, SEG_TEXT);
    if (is_text) text = segment.vmaddr;
    if (is_text || !IsInCache(header))
      end = std::max<std::uintptr_t>(end, segment.vmaddr + segment.vmsize);
  });
  image.range = {begin, end - text, begin - text, nullptr, 0};
  image.path = found.dli_fname;
  image.build_id = {};
  ForEachCommand<uuid_command>(header, LC_UUID, [&](const auto& command) {
    image.build_id = {reinterpret_cast<const char*>(command.uuid), sizeof(command.uuid)};
  });
  return true;
}

bool IsInModule(std::uintptr_t address) noexcept {
  const LoaderPass pass;
  Dl_info found = {};
  return !pass || dladdr(reinterpret_cast<void*>(address), &found) != 0;
}

bool IsPermanent(const Image& image) noexcept {
  const mach_header_64& header = HeaderAt(image.range.begin);
  return header.filetype == MH_EXECUTE || IsInCache(header);
}

// The linker gives every module a UUID.
bool CountUnloads(std::uint64_t& /*count*/) noexcept { return true; }

std::string FindExportedName(const Mapping& mapping, std::uintptr_t address) {
  const LoaderPass pass;
  if (!pass) return {};
  const bool is_plugin = !mapping.module->permanent;
  void* const handle =
      is_plugin ? dlopen(std::string(mapping.module->path).c_str(), RTLD_LAZY | RTLD_NOLOAD)
                : nullptr;
  const absl::Cleanup release = [&] {
    handle != nullptr ? void(dlclose(handle)) : void(dlerror());
  };
  Mapping now = {};
  if (is_plugin && (handle == nullptr || !FindMapping(address, now) || !(now == mapping)))
    return {};
  // It gives the last name before the address, which in a stripped module is another function's.
  Dl_info found = {};
  const bool is_named =
      dladdr(reinterpret_cast<void*>(address), &found) != 0 && found.dli_sname != nullptr &&
      reinterpret_cast<std::uintptr_t>(found.dli_saddr) == StartOfFunction(mapping, address);
  return is_named ? found.dli_sname : "";
}

std::string_view ExecutablePath(char (&buffer)[1024]) noexcept {
  std::uint32_t size = sizeof(buffer);
  return _NSGetExecutablePath(buffer, &size) == 0 ? buffer : "";
}

// It is in the loader.
bool IsEntryPoint(std::uintptr_t /*address*/) noexcept { return false; }

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
