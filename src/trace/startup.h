// Tells a program's frames from those that start it or one of its threads.

#ifndef ENFORCE_SRC_TRACE_STARTUP_H_
#define ENFORCE_SRC_TRACE_STARTUP_H_

#include <cstddef>

#include "enforce/internal/platform/function_ref.h"
#include "enforce/trace.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

bool IsInStandardLibrary(const Frame& frame);

// Like `VisitFrames`, for all but the start-up frames. Some of those are known only once they have
// been visited. So `visit` returns the size of its output so far, and this returns the size to
// keep.
std::size_t VisitProgramFrames(const TraceData& trace,
                               FunctionRef<std::size_t(std::size_t index, const Frame&)> visit,
                               std::size_t max_count = StackTrace::kMaxDepth);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_STARTUP_H_
