#ifndef ENFORCE_TOOLS_LOG_REWRITER_H_
#define ENFORCE_TOOLS_LOG_REWRITER_H_

#include <istream>
#include <ostream>
#include <vector>

#include "enforce/internal/platform/function_ref.h"
#include "enforce/trace.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

using ResolveFrame = FunctionRef<const std::vector<Frame>&(const Frame& place)>;

// Copies a log, and replaces each unresolved frame by what `resolve` knows of it. All other bytes
// pass through unchanged. Each line goes out as soon as it has come in. Throws
// `InvalidArgumentError` for a compressed or UTF-16 log, in which no frame could be found.
void RewriteLog(std::istream& in, ResolveFrame resolve, std::ostream& out);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_TOOLS_LOG_REWRITER_H_
