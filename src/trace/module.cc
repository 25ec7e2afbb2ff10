#include "src/trace/module.h"

#include <dlfcn.h>
#include <elf.h>
#include <link.h>
#include <sys/auxv.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

#include "enforce/internal/platform/function_ref.h"
#include "enforce/internal/platform/span.h"
#include "src/platform/fork_gate.h"
#include "src/platform/sanitizers.h"

namespace enforce::internal {
namespace {

// What the loader knows about a module. It points into the module.
struct Image {
  std::uintptr_t bias;
  const char* path;
  Span<ElfW(Phdr)> segments;
};

Mapping RangeOf(const Image& image) {
  std::uintptr_t begin = UINTPTR_MAX;
  std::uintptr_t end = 0;
  for (const ElfW(Phdr) & segment : image.segments) {
    if (segment.p_type != PT_LOAD) continue;
    begin = std::min<std::uintptr_t>(begin, segment.p_vaddr);
    end = std::max<std::uintptr_t>(end, segment.p_vaddr + segment.p_memsz);
  }
  return {image.bias + begin, end > begin ? end - begin : 0, image.bias, nullptr, 0};
}

std::string_view BuildIdOf(const Image& image) {
  for (const ElfW(Phdr) & segment : image.segments) {
    if (segment.p_type != PT_NOTE) continue;
    const std::size_t mask = segment.p_align == 8 ? 7 : 3;
    std::string_view notes(reinterpret_cast<const char*>(image.bias + segment.p_vaddr),
                           segment.p_filesz);
    while (notes.size() >= sizeof(ElfW(Nhdr))) {
      const auto* note = reinterpret_cast<const ElfW(Nhdr)*>(notes.data());
      const std::size_t content = (sizeof(*note) + note->n_namesz + mask) & ~mask;
      if (content > notes.size()) break;
      if (note->n_type == NT_GNU_BUILD_ID && notes.substr(sizeof(*note), 3) == "GNU") {
        return notes.substr(content, note->n_descsz);
      }
      notes.remove_prefix(std::min(notes.size(), (content + note->n_descsz + mask) & ~mask));
    }
  }
  return {};
}

// Visits the loaded modules until one is accepted, and returns whether one was.
bool FindModule(FunctionRef<bool(const dl_phdr_info&)> accept) {
  const ForkGate::Pass pass(inner_gate);  // glibc leaves this call locked in a child.
  return dl_iterate_phdr(
             [](dl_phdr_info* info, std::size_t, void* visitor) {
               return (*static_cast<decltype(accept)*>(visitor))(*info) ? 1 : 0;
             },
             &accept) != 0;
}

bool FindImage(std::uintptr_t address, Image& image) {
#ifdef DLFO_STRUCT_HAS_EH_DBASE
  dl_find_object found;
  if (_dl_find_object(reinterpret_cast<void*>(address), &found) != 0) return false;
  // A module with gaps is reported by segment, and only its first has the header.
  if (const auto* start = static_cast<const char*>(found.dlfo_map_start);
      start != nullptr && std::memcmp(start, ELFMAG, SELFMAG) == 0) {
    const auto* header = reinterpret_cast<const ElfW(Ehdr)*>(start);
    image = {found.dlfo_link_map->l_addr,
             found.dlfo_link_map->l_name,
             {reinterpret_cast<const ElfW(Phdr)*>(start + header->e_phoff), header->e_phnum}};
    return true;
  }
#endif
  return FindModule([&](const dl_phdr_info& info) {
    image = {info.dlpi_addr, info.dlpi_name, {info.dlpi_phdr, info.dlpi_phnum}};
    return RangeOf(image).Contains(address);
  });
}

// `dlopen` appends to the loader's list, so all up to the loader itself was there at start-up.
bool IsPermanent(const Image& image) {
  const std::uintptr_t loader = getauxval(AT_BASE);
  for (const link_map* map = _r_debug.r_map; map != nullptr; map = map->l_next) {
    if (map->l_addr == image.bias) return true;
    if (loader == 0 || map->l_addr == loader) break;
  }
  return *image.path == '\0';
}

// The lists only grow, by one entry for each build that is ever on a stack. Threads that race may
// add the same module twice, which does no harm.
struct Entry {
  const Entry* next;
  Module module;
  Mapping mapping;  // Only if it is permanent.
};
std::atomic<const Entry*> permanent_entries{nullptr};
std::atomic<const Entry*> plugin_entries{nullptr};

const Module* Intern(const Image& image, const Mapping& range) {
  const std::string_view path = image.path;
  const std::string_view build_id = BuildIdOf(image);
  for (const Entry* e = LoadShared(plugin_entries); e != nullptr; e = e->next) {
    if (e->module.build_id == build_id && e->module.path == path) return &e->module;
  }

  void* const memory = std::malloc(sizeof(Entry) + path.size() + build_id.size());
  if (memory == nullptr) return nullptr;
  char* const path_copy = static_cast<char*>(memory) + sizeof(Entry);
  char* const id_copy = std::copy(path.begin(), path.end(), path_copy);
  std::copy(build_id.begin(), build_id.end(), id_copy);
  auto* const entry = new (memory) Entry{
      nullptr, {{path_copy, path.size()}, {id_copy, build_id.size()}, IsPermanent(image)}, range};
  entry->mapping.module = &entry->module;
  auto& list = entry->module.permanent ? permanent_entries : plugin_entries;
  while (!Publish(list, entry->next, entry)) {
  }
  return &entry->module;
}

}  // namespace

bool FindMapping(std::uintptr_t address, Mapping& mapping) noexcept {
  for (const Entry* e = LoadShared(permanent_entries); e != nullptr; e = e->next) {
    if (e->mapping.Contains(address)) {
      mapping = e->mapping;
      return true;
    }
  }
  Image image = {};
  if (!FindImage(address, image)) return false;
  mapping = RangeOf(image);
  mapping.module = Intern(image, mapping);
  if (mapping.module == nullptr) return false;
  if (!mapping.module->permanent && mapping.module->build_id.empty()) {
    mapping.unloads = CountUnloads();
  }
  return true;
}

std::uint64_t CountUnloads() noexcept {
  std::uint64_t count = 0;
  FindModule([&](const dl_phdr_info& info) {
    count = info.dlpi_subs;
    return true;
  });
  return count;
}

}  // namespace enforce::internal
