#ifndef ENFORCE_SRC_TRACE_FRAME_CACHE_H_
#define ENFORCE_SRC_TRACE_FRAME_CACHE_H_

#include <atomic>

#include "enforce/internal/platform/function_ref.h"
#include "enforce/trace.h"
#include "src/trace/modules/module.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A trace's frames, in one container for each module that has asked for them.
class FrameCache {
 public:
  FrameCache() = default;
  FrameCache(const FrameCache&) = delete;
  FrameCache& operator=(const FrameCache&) = delete;
  ~FrameCache();

  // Threads that race may each fill one. The only exception is `std::bad_alloc`.
  const void* Get(FrameContainer type, FunctionRef<void(void* container)> fill) const;

 private:
  struct Entry {
    ~Entry();

    Entry* next;
    void (*destroy)(void* container);
    Mapping owner;  // Of `destroy`.
    void* container;
  };

  mutable std::atomic<Entry*> first_{nullptr};
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_FRAME_CACHE_H_
