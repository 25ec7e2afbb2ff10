#include "src/trace/frame_cache.h"

#include <cstdint>
#include <memory>
#include <utility>

#include "src/platform/sanitizers.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

Mapping OwnerOf(void (*function)(void*)) {
  Mapping mapping = {};
  return FindMapping(reinterpret_cast<std::uintptr_t>(function), mapping) ? mapping : Mapping{};
}

bool IsSame(const Mapping& a, const Mapping& b) {
  // Threads that race may each make a record of one module.
  const bool is_same_build = a.module == b.module || (a.module != nullptr && b.module != nullptr &&
                                                      a.module->path == b.module->path &&
                                                      a.module->build_id == b.module->build_id);
  return is_same_build && a.bias == b.bias && a.unloads == b.unloads;
}

}  // namespace

// If its module may have been unloaded, no code is left that can free the container.
FrameCache::Entry::~Entry() {
  if (container != nullptr && IsSame(owner, OwnerOf(destroy))) destroy(container);
}

FrameCache::~FrameCache() {
  for (Entry* entry = LoadShared(first_); entry != nullptr;)
    delete std::exchange(entry, entry->next);
}

const void* FrameCache::Get(FrameContainer type, FunctionRef<void(void*)> fill) const {
  const Mapping owner = OwnerOf(type.destroy);
  for (const Entry* entry = LoadShared(first_); entry != nullptr; entry = entry->next) {
    if (entry->destroy == type.destroy && IsSame(entry->owner, owner)) return entry->container;
  }
  std::unique_ptr<Entry> entry(new Entry{nullptr, type.destroy, owner, nullptr});
  fill(entry->container = type.make());
  while (!Publish(first_, entry->next, entry.get())) {
  }
  return entry.release()->container;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
