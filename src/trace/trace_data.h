#ifndef ENFORCE_SRC_TRACE_TRACE_DATA_H_
#define ENFORCE_SRC_TRACE_TRACE_DATA_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "enforce/internal/platform/span.h"
#include "enforce/trace.h"
#include "src/platform/shared.h"
#include "src/trace/frame_cache.h"
#include "src/trace/frame_text.h"
#include "src/trace/modules/module.h"
#include "src/trace/unwind/unwind.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// One block of memory: this object, its mappings and its addresses.
class TraceData {
 public:
  // The trace from the frame that `return_address` is in, which hides the library's own frames.
  static StackTrace From(const Stack& stack, const void* return_address) noexcept;

  ENFORCE_INTERNAL_ALWAYS_INLINE static StackTrace Capture(const void* return_address) noexcept {
    Stack stack;
    Unwind(stack);
    return From(stack, return_address);
  }

  // The trace that `ToString()` gave in another process. It has frames, and its addresses are 0.
  static StackTrace FromRemoteText(std::string_view text);

  // Null for an empty trace.
  static const TraceData* Of(const StackTrace& trace) { return trace.data_; }

  void Ref() const { references_.Add(); }
  void Unref() const;

  // Null unless it is from another process.
  const std::vector<IndexedFrame>* remote() const { return remote_.get(); }

  std::size_t size() const { return addresses_.size(); }
  bool truncated() const { return truncated_; }
  std::uintptr_t address(std::size_t index) const { return addresses_[index] & ~kInterrupted; }

  std::uintptr_t resume_address(std::size_t index) const {
    return ResumeAddress(addresses_[index]);
  }

  // Null if the frame is in no module.
  const Mapping* mapping(std::size_t index) const;

  const FrameCache& frames() const { return frames_; }

 private:
  RefCount references_;
  bool truncated_ = false;
  Span<std::uintptr_t> addresses_;
  Span<Mapping> mappings_;
  FrameCache frames_;
  std::unique_ptr<const std::vector<IndexedFrame>> remote_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_TRACE_DATA_H_
