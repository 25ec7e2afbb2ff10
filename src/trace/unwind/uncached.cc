// In place of cached.cc, for an architecture that it does not know.

#include "src/trace/unwind/unwind.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

bool UnwindWithCache(Stack& /*stack*/) noexcept { return false; }

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
