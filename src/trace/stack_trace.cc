#include <new>
#include <string>
#include <utility>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/frame_text.h"
#include "src/trace/libraries.h"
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

void StackTrace::Release() noexcept { data_->Unref(); }

std::size_t StackTrace::size() const noexcept { return data_ != nullptr ? data_->size() : 0; }

bool StackTrace::truncated() const noexcept { return data_ != nullptr && data_->truncated(); }

std::uintptr_t StackTrace::address(std::size_t index) const noexcept {
  return index < size() ? data_->address(index) : 0;
}

void StackTrace::Write(internal::TextSink sink) const noexcept {
  if (data_ == nullptr) return;
  try {
    sink(internal::TextOf(*this, ""));
  } catch (const std::bad_alloc&) {
  }
}

void internal::VisitFramesUpTo(const StackTrace& trace, const void* boundary, FrameVisitor visit,
                               TextSink sink) noexcept {
  const TraceData* const data = TraceData::Of(trace);
  if (data == nullptr || data->remote() != nullptr) return;
  std::size_t count = 0;
  for (; count < data->size(); ++count) {
    const Mapping* const mapping = data->mapping(count);
    if (mapping != nullptr && mapping->Contains(reinterpret_cast<std::uintptr_t>(boundary))) break;
  }
  try {
    std::vector<IndexedFrame> frames;
    frames.reserve(count);
    const auto collect = [&](std::size_t index, const Frame& frame) {
      frames.push_back({index, frame});
      return frames.size();
    };
    frames.resize(VisitProgramFrames(*data, collect, count));
    std::string text;
    for (const auto& [index, frame] : frames) {
      visit(frame.As<std::string_view>());
      AppendFrame(index, frame, text);
      text += '\n';
    }
    sink(text);
  } catch (const std::bad_alloc&) {
  }
}

const void* internal::CachedFrames(const StackTrace& trace, FrameContainer type) noexcept {
  const TraceData* const data = TraceData::Of(trace);
  if (data == nullptr) return nullptr;
  try {
    return data->frames().Get(type, [&](void* container) {
      VisitFrames(*data, 0, data->size(), [&](std::size_t, const Frame& frame) {
        type.add(container, frame.As<std::string_view>());
      });
    });
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

ENFORCE_INTERNAL_END_NAMESPACE
