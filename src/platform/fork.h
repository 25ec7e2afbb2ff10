// What lets a forked child raise and read errors, though nothing waits for `fork`.

#ifndef ENFORCE_SRC_PLATFORM_FORK_H_
#define ENFORCE_SRC_PLATFORM_FORK_H_

#include <atomic>
#include <mutex>
#include <new>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A lock that a child takes over if a thread of its parent held it. Make it a global.
class ProcessLock {
 public:
  // Returns true if it took the lock over. What the lock guards may then be half changed.
  bool lock();
  void unlock();

 private:
  std::atomic<int> process_{0};  // That holds it.
};

// A global `T` behind a lock. It is never destroyed, since errors are raised at exit too. A child
// that would find it half changed gets a new one.
template <class T>
class Guarded {
 public:
  class Access {
   public:
    explicit Access(Guarded& guarded) : guarded_(guarded) {
      if (guarded.lock_.lock() || guarded.value_ == nullptr)
        guarded.value_ = new (guarded.storage_) T();
    }
    Access(const Access&) = delete;
    Access& operator=(const Access&) = delete;
    ~Access() { guarded_.lock_.unlock(); }

    T& operator*() const { return *guarded_.value_; }
    T* operator->() const { return guarded_.value_; }

   private:
    Guarded& guarded_;
  };

  Access Lock() { return Access(*this); }

 private:
  ProcessLock lock_;
  T* value_ = nullptr;
  alignas(T) char storage_[sizeof(T)] = {};
};

// Leave to call the dynamic loader, whose locks a child cannot take over. `fork` waits for the
// calls that have begun. A new one waits for a `fork` of ordinary length, and is refused during a
// longer one. The C++ runtime's unwinder may call the loader too.
class LoaderPass {
 public:
  LoaderPass();
  LoaderPass(const LoaderPass&) = delete;
  LoaderPass& operator=(const LoaderPass&) = delete;
  ~LoaderPass();

  explicit operator bool() const { return granted_; }

 private:
  bool granted_ = true;
};

// A number that a child does not share with its parent. Never 0.
int ThisProcess();

// For a child that was made without the handlers of `fork`.
void NoteNewProcess();

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_FORK_H_
