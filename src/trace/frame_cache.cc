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

}  // namespace

// If its module may have been unloaded, no code is left that can free the container.
FrameCache::Entry::~Entry() {
  if (container != nullptr && owner == OwnerOf(destroy)) destroy(container);
}

FrameCache::~FrameCache() {
  for (Entry* entry = LoadShared(first_); entry != nullptr;)
    delete std::exchange(entry, entry->next);
}

const void* FrameCache::Get(FrameContainer type, FunctionRef<void(void*)> fill) const {
  const Mapping owner = OwnerOf(type.destroy);
  for (const Entry* entry = LoadShared(first_); entry != nullptr; entry = entry->next) {
    if (entry->destroy == type.destroy && entry->owner == owner) return entry->container;
  }
  std::unique_ptr<Entry> entry(new Entry{nullptr, type.destroy, owner, nullptr});
  fill(entry->container = type.make());
  while (!Publish(first_, entry->next, entry.get())) {
  }
  return entry.release()->container;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
