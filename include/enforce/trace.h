// Stack traces: cheap to take, and resolved to functions, files and lines when someone reads them.
//
//   const enforce::StackTrace trace = enforce::StackTrace::Capture();
//   std::cerr << trace.ToString();
//   for (const enforce::Frame& frame : trace.frames()) Log(frame.function, frame.line);

#ifndef ENFORCE_TRACE_H_
#define ENFORCE_TRACE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "enforce/internal/attributes.h"
#include "enforce/internal/stack_trace.h"  // IWYU pragma: export

namespace enforce {

// One call in a trace. What is not known is empty or 0.
struct Frame {
  std::string function;
  std::string file;
  int line = 0;
  int column = 0;
  bool inlined = false;       // The compiler put this function's body into the next frame's.
  std::string module;         // The path of the executable or shared library.
  std::uintptr_t offset = 0;  // The return address, as the module's file numbers it.
  std::string build_id;       // The module's, in hexadecimal.
};

namespace internal {

struct ENFORCE_INTERNAL_EXPORT Frames {
  using Vector = std::vector<Frame>;
  static const Vector& Of(const StackTrace& trace);
};

// Those of the first `count` addresses, without the start-up frames. One that has no file is named
// by its line in `ToString()`, which `enforce-symbolize` reads. There are none for a trace from
// another process, since whoever gets them may open the files that they name.
ENFORCE_INTERNAL_EXPORT std::vector<Frame> InnermostFrames(const StackTrace& trace,
                                                           std::size_t count) noexcept;

}  // namespace internal
}  // namespace enforce

#endif  // ENFORCE_TRACE_H_
