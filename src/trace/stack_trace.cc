#include <new>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "enforce/trace.h"
#include "src/base/immortal.h"
#include "src/trace/frame_text.h"
#include "src/trace/startup.h"
#include "src/trace/symbolizer.h"
#include "src/trace/trace_data.h"

namespace enforce {

// Not inlined, even across modules: its return address starts the trace.
__attribute__((noinline)) StackTrace StackTrace::Capture() noexcept {
  return internal::TraceData::Capture(__builtin_return_address(0));
}

StackTrace::StackTrace(const StackTrace& other) noexcept : data_(other.data_) {
  if (data_ != nullptr) data_->Ref();
}

StackTrace& StackTrace::operator=(StackTrace other) noexcept {
  std::swap(data_, other.data_);
  return *this;
}

StackTrace::~StackTrace() {
  if (data_ != nullptr) data_->Unref();
}

std::size_t StackTrace::size() const noexcept { return data_ != nullptr ? data_->size() : 0; }

bool StackTrace::truncated() const noexcept { return data_ != nullptr && data_->truncated(); }

std::uintptr_t StackTrace::address(std::size_t index) const noexcept {
  return index < size() ? data_->address(index) : 0;
}

std::string StackTrace::ToString() const {
  if (data_ == nullptr) return {};
  try {
    std::string text;
    text.reserve(128 * size());
    if (data_->remote() != nullptr) absl::StrAppend(&text, internal::kRemoteRemark, "\n");
    const std::size_t shown =
        internal::VisitProgramFrames(*data_, [&](std::size_t index, const Frame& frame) {
          internal::AppendFrame(index, frame, text);
          text += '\n';
          return text.size();
        });
    text.resize(shown);
    if (truncated()) absl::StrAppend(&text, internal::kCutRemark, size(), " frames)\n");
    return text;
  } catch (const std::bad_alloc&) {
    return {};
  }
}

std::vector<Frame> internal::InnermostFrames(const StackTrace& trace, std::size_t count) noexcept {
  std::vector<Frame> frames;
  const TraceData* const data = TraceData::Of(trace);
  try {
    if (data != nullptr && data->remote() == nullptr) {
      frames.resize(VisitProgramFrames(
          *data,
          [&](std::size_t index, const Frame& frame) {
            std::string& name = frames.emplace_back(frame).function;
            if (frame.file.empty()) AppendFrame(index, frame, name.erase());
            return frames.size();
          },
          count));
    }
  } catch (const std::bad_alloc&) {
  }
  return frames;
}

const std::vector<Frame>& internal::Frames::Of(const StackTrace& trace) {
  if (const TraceData* const data = TraceData::Of(trace)) {
    const Vector* const frames = data->frames().Get([&] {
      Vector all;
      VisitFrames(*data, data->size(),
                  [&](std::size_t, const Frame& frame) { all.push_back(frame); });
      return all;
    });
    if (frames != nullptr) return *frames;
  }
  static Immortal<Vector> empty;
  return *empty;
}

}  // namespace enforce
