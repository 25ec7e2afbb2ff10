// What `ENFORCE_CONTEXT` declares.

#ifndef ENFORCE_INTERNAL_CORE_CONTEXT_H_
#define ENFORCE_INTERNAL_CORE_CONTEXT_H_

#include <cstdint>

#include "enforce/internal/platform/attributes.h"
#include "enforce/message.h"

namespace enforce::internal {

// A link in the thread's list of scopes. With fibers, coroutines and `longjmp`, a link may point to
// anything, so src/core/context.cc follows one only into a frame that is on the stack.
struct Scope {
  const Scope* outer;
  std::uintptr_t seal;  // Ties it to its address and its frame, while it lives.
  Message (*write)(const Scope& self);
};

// They are calls, because a fiber may leave a scope on another thread than it entered on, and a
// compiler keeps the address of a thread-local variable.
ENFORCE_INTERNAL_EXPORT void EnterScope(Scope& scope, const void* return_address) noexcept;
ENFORCE_INTERNAL_EXPORT void LeaveScope(Scope& scope) noexcept;

template <class Write>
class Context : Scope {
 public:
  // `return_address` is that of the function with the scope.
  ENFORCE_INTERNAL_ALWAYS_INLINE Context(Write write_note, const void* return_address)
      : write_note_(write_note) {
    write = [](const Scope& self) { return static_cast<const Context&>(self).write_note_(); };
    EnterScope(*this, return_address);
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ENFORCE_INTERNAL_ALWAYS_INLINE ~Context() { LeaveScope(*this); }

 private:
  Write write_note_;
};

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_CORE_CONTEXT_H_
