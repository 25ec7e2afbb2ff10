// The modules of an ELF system.

#include "src/trace/modules/elf.h"

#include <dlfcn.h>
#include <elf.h>
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/strip.h"
#include "enforce/internal/platform/function_ref.h"
#include "enforce/internal/platform/span.h"
#include "src/platform/file.h"
#include "src/platform/fork.h"
#include "src/platform/posix/loader.h"
#include "src/trace/modules/image.h"
#include "src/trace/object/elf_note.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// glibc 2.35's `_dl_find_object`. It is declared here, so that a build against an older glibc uses
// it wherever it runs on a newer one.
struct FoundObject {
  std::uint64_t flags;
  const char* begin;
  const char* end;
  const link_map* module;
  std::uint64_t unused[12];
};
extern "C" __attribute__((weak, visibility("default"))) int FindObject(
    void* address, FoundObject* found) __asm__("_dl_find_object");

namespace {

constexpr std::size_t kSmallestPage = 4096;

// A module's program headers, in its memory.
struct Headers {
  std::uintptr_t bias;
  const char* path;
  Span<ElfW(Phdr)> segments;
};

// The kernel leaves holes between the loader's own segments, and a small plugin may be put in one.
// So the loader's range is only the part that `address` could be in.
Mapping RangeOf(const Headers& headers, std::uintptr_t address) {
  const bool has_holes = headers.bias != 0 && headers.bias == getauxval(AT_BASE);
  std::uintptr_t begin = UINTPTR_MAX;
  std::uintptr_t end = 0;
  for (const ElfW(Phdr) & segment : headers.segments) {
    if (segment.p_type != PT_LOAD) continue;
    if (has_holes && segment.p_vaddr / kSmallestPage > (end + kSmallestPage - 1) / kSmallestPage) {
      if (address - headers.bias < end) break;
      begin = UINTPTR_MAX;
    }
    begin = std::min<std::uintptr_t>(begin, segment.p_vaddr);
    end = std::max<std::uintptr_t>(end, segment.p_vaddr + segment.p_memsz);
  }
  return {headers.bias + begin, end > begin ? end - begin : 0, headers.bias, nullptr, 0};
}

std::string_view BuildIdOf(const Headers& headers) {
  for (const ElfW(Phdr) & segment : headers.segments) {
    if (segment.p_type != PT_NOTE) continue;
    const std::string_view notes(reinterpret_cast<const char*>(headers.bias + segment.p_vaddr),
                                 segment.p_filesz);
    if (const std::string_view id = FindBuildIdNote(notes, segment.p_align); !id.empty()) return id;
  }
  return {};
}

// Visits the loaded modules until one is accepted, and returns whether one was.
bool FindModule(FunctionRef<bool(const dl_phdr_info&)> accept) {
  const LoaderPass pass;
  return pass && dl_iterate_phdr(
                     [](dl_phdr_info* info, std::size_t, void* visitor) {
                       return (*static_cast<decltype(accept)*>(visitor))(*info) ? 1 : 0;
                     },
                     &accept) != 0;
}

// Takes no lock. It fails for a module whose headers are not at its start: one with gaps is
// reported by segment, and patchelf may move them.
bool ReadHeaders(const FoundObject& found, Headers& headers) {
  const char* const start = found.begin;
  if (start == nullptr || std::memcmp(start, ELFMAG, SELFMAG) != 0) return false;
  const auto* header = reinterpret_cast<const ElfW(Ehdr)*>(start);
  headers = {found.module->l_addr,
             found.module->l_name,
             {reinterpret_cast<const ElfW(Phdr)*>(start + header->e_phoff), header->e_phnum}};
  return header->e_phoff + header->e_phnum * sizeof(ElfW(Phdr)) <= kSmallestPage;
}

bool FindHeaders(std::uintptr_t address, Headers& headers) {
  if (FoundObject found = {}; &FindObject != nullptr) {
    if (FindObject(reinterpret_cast<void*>(address), &found) != 0) return false;
    if (ReadHeaders(found, headers)) return true;
  }
  return FindModule([&](const dl_phdr_info& info) {
    headers = {info.dlpi_addr, info.dlpi_name, {info.dlpi_phdr, info.dlpi_phnum}};
    return RangeOf(headers, address).Contains(address);
  });
}

}  // namespace

bool FindImage(std::uintptr_t address, Image& image) noexcept {
  Headers headers = {};
  if (!FindHeaders(address, headers)) return false;
  image.range = RangeOf(headers, address);
  // Only glibc leaves the executable's name empty.
  image.path = image.range.Contains(getauxval(AT_ENTRY)) ? "" : headers.path;
  image.build_id = BuildIdOf(headers);
  return true;
}

bool IsInModule(std::uintptr_t address) noexcept {
  if (FoundObject found = {}; &FindObject != nullptr)
    return FindObject(reinterpret_cast<void*>(address), &found) == 0;
  Headers headers = {};
  return FindHeaders(address, headers);
}

bool IsPermanent([[maybe_unused]] const Image& image) noexcept {
#ifdef __GLIBC__
  // `dlopen` appends to the loader's list, so all up to the loader itself was there at start-up.
  const std::uintptr_t loader = getauxval(AT_BASE);
  for (const link_map* map = _r_debug.r_map; map != nullptr; map = map->l_next) {
    if (map->l_addr == image.range.bias) return true;
    if (loader == 0 || map->l_addr == loader) break;
  }
  return image.path.empty();
#elif defined(__BIONIC__)
  return image.path.empty();
#else
  return true;  // musl's `dlclose` does nothing.
#endif
}

bool CountUnloads(std::uint64_t& count) noexcept {
  return FindModule([&](const dl_phdr_info& info) {
    count = info.dlpi_subs;
    return true;
  });
}

bool IsStillLoaded(const Mapping& mapping) {
  if (mapping.module->permanent) return true;
  std::uint64_t unloads = 0;
  if (mapping.module->build_id.empty()) {
    if (!CountUnloads(unloads)) throw std::bad_alloc();
    return unloads == mapping.unloads;
  }
  // No module is unloaded during the visit.
  return FindModule([&](const dl_phdr_info& info) {
    return info.dlpi_addr == mapping.bias &&
           BuildIdOf({info.dlpi_addr, "", {info.dlpi_phdr, info.dlpi_phnum}}) ==
               mapping.module->build_id;
  });
}

std::string FindExportedName(const Mapping& mapping, std::uintptr_t address) {
  const LoaderPass pass;
  if (!pass || !IsStillLoaded(mapping)) return {};
  // The name lies in the module, which a handle keeps loaded.
  void* const handle =
      mapping.module->permanent ? nullptr : OpenIfLoaded(std::string(mapping.module->path).c_str());
  const absl::Cleanup release = [&] {
    handle != nullptr ? void(dlclose(handle)) : void(dlerror());
  };
  if (!mapping.module->permanent && (handle == nullptr || !IsStillLoaded(mapping))) return {};
  Dl_info found = {};
  return dladdr(reinterpret_cast<void*>(address), &found) != 0 && found.dli_sname != nullptr
             ? found.dli_sname
             : "";
}

MappedPath FindMappedPath(std::uintptr_t address) {
  errno = 0;
  char* line = nullptr;
  std::FILE* const maps = std::fopen("/proc/self/maps", "re");
  const absl::Cleanup close = [&] {
    std::free(line);
    if (maps != nullptr) std::fclose(maps);
  };
  std::size_t capacity = 0;
  for (ssize_t size = 0; maps != nullptr && (size = getline(&line, &capacity, maps)) > 0;) {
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
  if (IsShortage(errno)) throw std::bad_alloc();
  return {};
}

std::string_view ExecutablePath(char (&buffer)[1024]) noexcept {
  // If the loader was run as a program, that is what the link names.
  const ssize_t size = getauxval(AT_BASE) != 0 ? readlink(kExecutable, buffer, sizeof(buffer)) : 0;
  return size > 0 ? std::string_view(buffer, static_cast<std::size_t>(size))
                  : reinterpret_cast<const char*>(getauxval(AT_EXECFN));
}

bool IsEntryPoint(std::uintptr_t address) noexcept {
  constexpr std::uintptr_t kSizeOfStart = 64;
  return address - getauxval(AT_ENTRY) < kSizeOfStart;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
