#ifndef ENFORCE_SRC_CORE_REGISTRY_H_
#define ENFORCE_SRC_CORE_REGISTRY_H_

#include <atomic>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A set of users' objects, which is read with no lock. Make it a global. It holds 256, and ignores
// any more.
template <class T>
class Registry {
 public:
  void Add(const T& entry) { Replace(nullptr, &entry); }
  void Remove(const T& entry) { Replace(&entry, nullptr); }

  template <class Visit>
  void ForEach(Visit visit) const {
    for (const T* entry : entries_) {
      if (entry != nullptr) visit(*entry);
    }
  }

 private:
  void Replace(const T* old_entry, const T* new_entry) {
    for (std::atomic<const T*>& entry : entries_) {
      const T* expected = old_entry;
      if (entry.compare_exchange_strong(expected, new_entry)) return;
    }
  }

  std::atomic<const T*> entries_[256];
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_REGISTRY_H_
