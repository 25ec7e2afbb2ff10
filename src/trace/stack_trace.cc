#include <new>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "enforce/trace.h"
#include "src/trace/frame_text.h"
#include "src/trace/startup.h"
#include "src/trace/symbols/symbolizer.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// Not inlined, even across modules: its return address starts the trace.
ENFORCE_INTERNAL_NOINLINE StackTrace StackTrace::Capture() noexcept {
  return internal::TraceData::Capture(ENFORCE_INTERNAL_RETURN_ADDRESS);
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

void StackTrace::Write(internal::TextSink sink) const noexcept {
  if (data_ == nullptr) return;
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
    sink(text);
  } catch (const std::bad_alloc&) {
  }
}

void internal::VisitInnermostFrames(const StackTrace& trace, std::size_t count,
                                    FrameVisitor visit) noexcept {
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
    for (const Frame& frame : frames) visit(frame.As<std::string_view>());
  } catch (const std::bad_alloc&) {
  }
}

const void* internal::CachedFrames(const StackTrace& trace, FrameContainer type) noexcept {
  const TraceData* const data = TraceData::Of(trace);
  if (data == nullptr) return nullptr;
  try {
    return data->frames().Get(type, [&](void* container) {
      VisitFrames(*data, data->size(), [&](std::size_t, const Frame& frame) {
        type.add(container, frame.As<std::string_view>());
      });
    });
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

ENFORCE_INTERNAL_END_NAMESPACE
