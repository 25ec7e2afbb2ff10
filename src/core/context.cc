#include "src/core/context.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "src/core/error_data.h"
#include "src/format/user_code.h"
#include "src/format/value.h"
#include "src/platform/sanitizers.h"

namespace enforce::internal {
namespace {

// One word, so there is room for it in the static block even after `dlopen`.
__attribute__((tls_model("initial-exec"))) thread_local const Scope* innermost = nullptr;

// No frame is larger. What is further from the stack pointer is on the heap, or on another stack.
constexpr std::uintptr_t kMaxFrameSize = std::uintptr_t{8} << 20;

std::uintptr_t Numeric(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

std::uintptr_t SealOf(const Scope* scope, std::uintptr_t return_address) {
  return ~(Numeric(scope) ^ return_address << 16);
}

// It reads the scope only once its address is inside a frame, where reading is safe. A dead scope
// has no seal, and one on a fiber's stack that lies inside a frame has another function's.
ENFORCE_NO_SANITIZERS bool IsOpen(const Scope* scope, const Stack& stack) {
  const bool moved = IsMovedVariable(scope);
  for (std::size_t i = 0; i + 1 < stack.size; ++i) {
    const std::uintptr_t begin = stack.stack_pointers[i];
    const std::uintptr_t size = stack.stack_pointers[i + 1] - begin;
    const bool inside = size < kMaxFrameSize && Numeric(scope) - begin < size;
    if ((inside || moved) && scope->seal == SealOf(scope, stack.addresses[i + 1])) return true;
  }
  return false;
}

}  // namespace

__attribute__((noinline)) void EnterScope(Scope& scope, const void* return_address) noexcept {
  // A coroutine keeps its scopes on the heap. Linking one would hide the scopes behind it.
  if (Numeric(&scope) - Numeric(__builtin_dwarf_cfa()) >= kMaxFrameSize && !MayMoveVariables()) {
    scope.seal = 0;
    return;
  }
  scope.seal = SealOf(&scope, Numeric(return_address));
  scope.outer = std::exchange(innermost, &scope);
}

__attribute__((noinline)) void LeaveScope(Scope& scope) noexcept {
  if (scope.seal == 0) return;
  *static_cast<volatile std::uintptr_t*>(&scope.seal) = 0;
  innermost = scope.outer;
}

bool MayHaveScopes() noexcept { return innermost != nullptr; }

void FindScopes(const Stack& stack, Scopes& scopes) noexcept {
  // A stale link may lead back into the list, at an address that has been used again.
  for (const Scope* scope = innermost;
       scope != nullptr && !scopes.overflowed() && IsOpen(scope, stack) &&
       std::find(scopes.begin(), scopes.end(), scope) == scopes.end();
       scope = scope->outer) {
    scopes.Append(scope);
  }
}

void WriteNotes(const Scopes& scopes, Draft& draft) {
  if (scopes.empty()) return;
  // A check that fails in a note's argument must not evaluate that argument again.
  const Scope* const saved = std::exchange(innermost, nullptr);
  for (const Scope* scope : scopes) {
    draft.text << "\n  While ";
    draft.notes.Append(draft.text.Written([&] {
      Printer printer(draft.text, kArgumentLimits);
      RunUserCode(printer, [&] { draft.text << scope->write(*scope).text(); });
    }));
  }
  innermost = saved;
}

}  // namespace enforce::internal
