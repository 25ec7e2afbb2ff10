// What `ENFORCE_CONTEXT` declares.

#ifndef ENFORCE_INTERNAL_CONTEXT_H_
#define ENFORCE_INTERNAL_CONTEXT_H_

#include <cstddef>
#include <cstdint>
#include <utility>

#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"
#include "enforce/internal/message.h"

namespace enforce::internal {

// A link in the thread's list of scopes. With fibers, coroutines and `longjmp`, a link may point to
// anything, so src/error/context.cc follows one only into a frame that is on the stack.
struct Scope {
  const Scope* outer;
  std::uintptr_t seal;  // Ties it to its address and its frame, while it lives.
  void (*write)(const Scope& self, Text& out);
};

// They are calls, because a fiber may leave a scope on another thread than it entered on, and a
// compiler keeps the address of a thread-local variable.
ENFORCE_INTERNAL_EXPORT void EnterScope(Scope& scope, const void* return_address) noexcept;
ENFORCE_INTERNAL_EXPORT void LeaveScope(Scope& scope) noexcept;

ENFORCE_INTERNAL_EXPORT void WriteNote(const Arg* parts, std::size_t count, Text& out);

template <std::size_t... kIndex, class... Parts>
void WriteNote(const Pack<std::index_sequence<kIndex...>, Parts...>& parts, Text& out) {
  static_assert(sizeof...(Parts) > 0, "ENFORCE_CONTEXT takes a format and its arguments");
  Arg args[sizeof...(Parts)];
  (Erase(static_cast<const Slot<kIndex, Parts>&>(parts).part, args[kIndex]), ...);
  WriteNote(args, sizeof...(Parts), out);
}

template <class Write>
class Context : Scope {
 public:
  // `return_address` is that of the function with the scope.
  ENFORCE_INTERNAL_INLINE Context(Write write_note, const void* return_address)
      : write_note_(write_note) {
    write = [](const Scope& self, Text& out) {
      static_cast<const Context&>(self).write_note_(out);
    };
    EnterScope(*this, return_address);
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ENFORCE_INTERNAL_INLINE ~Context() { LeaveScope(*this); }

 private:
  Write write_note_;
};

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_CONTEXT_H_
