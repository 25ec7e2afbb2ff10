#define ENFORCE_INTERNAL_HAS_EARLY_GLOBALS

#include "src/trace/modules/module.h"

#include <algorithm>
#include <atomic>
#include <chrono>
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

std::int64_t Now() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

ENFORCE_INTERNAL_EARLY const struct Start {
  Start() : time(Now()) {}
  std::int64_t time;
} start;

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
  const bool permanent = IsPermanent(image);
  auto* const entry = new (memory) Entry{nullptr,
                                         {{path_copy, path.size()},
                                          {id_copy, build_id.size()},
                                          permanent,
                                          permanent ? StartOfProcess() : Now()},
                                         range};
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

// An error may be raised before this file's globals are made.
std::int64_t StartOfProcess() { return start.time != 0 ? start.time : Now(); }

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
