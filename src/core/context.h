#ifndef ENFORCE_SRC_CORE_CONTEXT_H_
#define ENFORCE_SRC_CORE_CONTEXT_H_

#include "enforce/internal/core/context.h"
#include "enforce/internal/platform/function_ref.h"
#include "src/platform/small_buffer.h"
#include "src/trace/unwind/unwind.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct Draft;
using Scopes = SmallBuffer<const Scope*, 8>;

// Whether `FindScopes` could find any.
bool MayHaveScopes() noexcept;

// The scopes that are open in the frames of `stack`, the calling thread's, innermost first.
void FindScopes(const Stack& stack, Scopes& scopes) noexcept;

// Each adds a line and a note: for one text, and for each scope.
void AddNote(FunctionRef<void()> write, Draft& draft);
void WriteNotes(const Scopes& scopes, Draft& draft);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_CONTEXT_H_
