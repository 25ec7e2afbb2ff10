// Stack traces: cheap to take, and resolved to functions, files and lines when someone reads them.
//
//   const enforce::StackTrace trace = enforce::StackTrace::Capture();
//   std::cerr << trace.ToString();
//   for (const enforce::Frame& frame : trace.frames()) Log(frame.function, frame.line);
//
// The text has one line for each call:
//
//   #0 Check(int) at /src/model.cc:14:3 (inlined)
//   #0 Run() at /src/model.cc:20:8
//   #1 main at /src/main.cc:5:6

#ifndef ENFORCE_TRACE_H_
#define ENFORCE_TRACE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/function_ref.h"
#include "enforce/stack_trace.h"  // IWYU pragma: export

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// One call in a trace. What is not known is empty or 0.
template <class String>
struct BasicFrame {
  // A copy with another class of string.
  template <class Other>
  ENFORCE_INTERNAL_HIDDEN BasicFrame<Other> As() const {
    return {Other(function), Other(file),   line,   column,
            inlined,         Other(module), offset, Other(build_id)};
  }

  String function;            // Such as `ns::Model::Run(int)`.
  String file;                // The source file's path.
  int line = 0;               // Of the call, from 1.
  int column = 0;             // From 1.
  bool inlined = false;       // The compiler put this function's body into the next frame's.
  String module;              // The path of the executable or shared library.
  std::uintptr_t offset = 0;  // The return address, as the module's file numbers it.
  String build_id;            // The module's, in hexadecimal.
};

// What `StackTrace::frames()` holds.
using Frame = BasicFrame<std::string>;

namespace internal {

using FrameView = BasicFrame<std::string_view>;
using FrameVisitor = FunctionRef<void(const FrameView&)>;

// A caller's container of frames. The caller's own code fills and destroys it, since the library
// may be built with another `std::string` and `std::vector`.
struct FrameContainer {
  void* (*make)();
  void (*add)(void* container, const FrameView& frame);
  void (*destroy)(void* container);
};

// Made on first use, and kept as long as the trace. Null if there are no frames, or no memory.
ENFORCE_INTERNAL_EXPORT const void* CachedFrames(const StackTrace& trace,
                                                 FrameContainer type) noexcept;

struct Frames {
  using Vector = std::vector<Frame>;

  template <class V = Vector>
  ENFORCE_INTERNAL_HIDDEN static const V& Of(const StackTrace& trace) {
    static const V kNone;
    const void* const frames =
        CachedFrames(trace, {[]() -> void* { return new V; },
                             [](void* all, const FrameView& one) {
                               static_cast<V*>(all)->push_back(one.As<std::string>());
                             },
                             [](void* all) { delete static_cast<V*>(all); }});
    return frames != nullptr ? *static_cast<const V*>(frames) : kNone;
  }
};

// The frames before the first one in the module that holds `boundary`, without the start-up frames,
// and then their lines of `ToString()`. There are none for a trace from another process, since
// whoever gets them may open the files that they name.
ENFORCE_INTERNAL_EXPORT void VisitFramesUpTo(const StackTrace& trace, const void* boundary,
                                             FrameVisitor visit, TextSink sink) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_TRACE_H_
