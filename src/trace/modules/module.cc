#include "src/trace/modules/module.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#include "src/platform/compiler.h"
#include "src/platform/sanitizers.h"
#include "src/trace/modules/image.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// The lists only grow, by one entry for each build that is ever on a stack.
struct Entry {
  const Entry* next;
  Module module;
  Mapping mapping;  // Only if it is permanent.
};
ENFORCE_INTERNAL_WARM std::atomic<const Entry*> permanent_entries{nullptr};
ENFORCE_INTERNAL_WARM std::atomic<const Entry*> plugin_entries{nullptr};

const Module* FindIn(const Entry* entry, const Image& image) {
  for (; entry != nullptr; entry = entry->next) {
    if (entry->module.build_id == image.build_id && entry->module.path == image.path &&
        (!entry->module.permanent || entry->mapping.bias == image.range.bias))
      return &entry->module;
  }
  return nullptr;
}

Entry* NewEntry(const Image& image) {
  const auto& [range, path, build_id, storage] = image;
  void* const memory = std::malloc(sizeof(Entry) + path.size() + build_id.size());
  if (memory == nullptr) return nullptr;
  char* const path_copy = static_cast<char*>(memory) + sizeof(Entry);
  char* const id_copy = std::copy(path.begin(), path.end(), path_copy);
  std::copy(build_id.begin(), build_id.end(), id_copy);
  auto* const entry = new (memory) Entry{
      nullptr, {{path_copy, path.size()}, {id_copy, build_id.size()}, IsPermanent(image)}, range};
  entry->mapping.module = &entry->module;
  return entry;
}

const Module* Intern(const Image& image) {
  if (const Module* const known = FindIn(LoadShared(plugin_entries), image)) return known;
  Entry* const entry = NewEntry(image);
  if (entry == nullptr) return nullptr;
  auto& list = entry->module.permanent ? permanent_entries : plugin_entries;
  while (!Publish(list, entry->next, entry)) {
    if (const Module* const rival = FindIn(entry->next, image)) return std::free(entry), rival;
  }
  return &entry->module;
}

}  // namespace

bool FindMapping(std::uintptr_t address, Mapping& mapping) noexcept {
  for (const Entry* e = LoadShared(permanent_entries); e != nullptr; e = e->next) {
    if (e->mapping.Contains(address)) return mapping = e->mapping, true;
  }
  Image image;
  if (!FindImage(address, image)) return false;
  mapping = image.range;
  mapping.module = Intern(image);
  if (mapping.module == nullptr) return false;
  return mapping.module->permanent || !mapping.module->build_id.empty() ||
         CountUnloads(mapping.unloads);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
