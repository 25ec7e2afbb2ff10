#ifndef ENFORCE_SRC_TRACE_SYMBOLIZER_H_
#define ENFORCE_SRC_TRACE_SYMBOLIZER_H_

#include <cstddef>

#include "enforce/internal/platform/function_ref.h"
#include "enforce/trace.h"
#include "src/trace/trace_data.h"

namespace enforce::internal {

// Resolves the first `count` addresses, and passes each frame to `visit` with its address's index.
// `visit` runs under the process's one symbol lock. The only exception is `std::bad_alloc`.
void VisitFrames(const TraceData& trace, std::size_t count,
                 FunctionRef<void(std::size_t index, const Frame&)> visit);

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_TRACE_SYMBOLIZER_H_
