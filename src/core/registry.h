#ifndef ENFORCE_SRC_CORE_REGISTRY_H_
#define ENFORCE_SRC_CORE_REGISTRY_H_

#include <atomic>
#include <new>

#include "src/platform/sanitizers.h"
#include "src/platform/wait.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A set of users' objects, which is read with no lock. Make it a global. Beyond its first block it
// allocates, and ignores an entry if that fails.
template <class T>
class Registry {
 public:
  void Add(const T& entry) {
    if (Replace(nullptr, &entry)) return;
    if (LoadShared(more_) == nullptr) {
      Registry* none = nullptr;
      if (auto* const fresh = new (std::nothrow) Registry(); !Publish(more_, none, fresh))
        delete fresh;
    }
    if (Registry* const more = LoadShared(more_)) more->Add(entry);
  }

  // It waits for the visits that may have seen `entry`, whose plugin is about to be unloaded.
  void Remove(const T& entry) {
    for (Registry* block = this; block != nullptr && !block->Replace(&entry, nullptr);)
      block = LoadShared(block->more_);
    WaitBrieflyFor([&] { return visitors_ == 0; });
  }

  // `visit` must not throw.
  template <class Visit>
  void ForEach(Visit visit) const {
    ++visitors_;
    for (const Registry* block = this; block != nullptr; block = LoadShared(block->more_)) {
      for (const T* entry : block->entries_) {
        if (entry != nullptr) visit(*entry);
      }
    }
    --visitors_;
  }

 private:
  bool Replace(const T* old_entry, const T* new_entry) {
    for (std::atomic<const T*>& entry : entries_) {
      const T* expected = old_entry;
      if (entry.compare_exchange_strong(expected, new_entry)) return true;
    }
    return false;
  }

  std::atomic<const T*> entries_[15];
  std::atomic<Registry*> more_;
  mutable std::atomic<int> visitors_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_REGISTRY_H_
