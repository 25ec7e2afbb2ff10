#ifndef ENFORCE_SRC_TRACE_SYMBOLS_SYMBOLIZER_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_SYMBOLIZER_H_

#include <cstddef>

#include "enforce/internal/platform/function_ref.h"
#include "enforce/trace.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Resolves the addresses from `begin` to `end`, and passes each frame to `visit` with its address's
// index. `visit` may run under the process's one symbol lock. The only exception is
// `std::bad_alloc`.
void VisitFrames(const TraceData& trace, std::size_t begin, std::size_t end,
                 FunctionRef<void(std::size_t index, const Frame&)> visit);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_SYMBOLIZER_H_
