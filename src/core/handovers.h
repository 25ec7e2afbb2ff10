// The frames at which a thread may have taken up another request's work. The scopes beyond such a
// frame are not that work's.

#ifndef ENFORCE_SRC_CORE_HANDOVERS_H_
#define ENFORCE_SRC_CORE_HANDOVERS_H_

#include <cstddef>

#include "src/trace/unwind/unwind.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The index of the innermost frame that is a scheduler's or a known coroutine's, or else the
// stack's size.
std::size_t FindHandover(const Stack& stack) noexcept;

// Learns the coroutine that has this scope among its variables. The first time, it tells the error
// logger that the scope has no effect.
void NoteScopeInCoroutine(const void* scope) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_HANDOVERS_H_
