#include "src/core/context.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

#include "src/core/error_data.h"
#include "src/core/handovers.h"
#include "src/format/user_code.h"
#include "src/format/value.h"
#include "src/platform/compiler.h"
#include "src/platform/process.h"
#include "src/platform/sanitizers.h"
#include "src/platform/thread_word.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// The first use of a plugin's `thread_local` ends the process if no memory is left. So an error
// looks at it only if `has_scopes` says that the thread has used it. Until then it is null, and
// from then on the list ends in `kOutermost`.
thread_local const Scope* innermost = nullptr;
ENFORCE_INTERNAL_WARM ThreadWord has_scopes;
constexpr Scope kOutermost = {};

// No frame is larger. What is further from the stack pointer is on the heap, or on another stack.
constexpr std::uintptr_t kMaxFrameSize = std::uintptr_t{8} << 20;

std::uintptr_t Numeric(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

std::uintptr_t SealOf(const Scope* scope, std::uintptr_t return_address) {
  return ~(Numeric(scope) ^ return_address << 16);
}

constexpr std::size_t kNotOpen = SIZE_MAX;

// It reads the scope only once its address is in the live stack, where reading is safe. A dead
// scope has no seal, and one on a fiber's stack that lies inside a frame has another function's.
// Returns the index of its frame, or `kNotOpen`.
ENFORCE_NO_SANITIZERS std::size_t FindFrameOf(const Scope* scope, const Stack& stack) {
  const bool is_readable =
      IsMovedVariable(scope) ||
      (!stack.has_stack_pointers && Numeric(scope) > ENFORCE_INTERNAL_STACK_POINTER &&
       Numeric(scope) < EndOfThreadStack());
  for (std::size_t i = 0; i + 1 < stack.size; ++i) {
    const auto is_in_frame = [&] {
      const std::uintptr_t size = stack.stack_pointers[i + 1] - stack.stack_pointers[i];
      return size < kMaxFrameSize && Numeric(scope) - stack.stack_pointers[i] < size;
    };
    if ((is_readable || (stack.has_stack_pointers && is_in_frame())) &&
        scope->seal == SealOf(scope, stack.addresses[i + 1]))
      return i;
  }
  return kNotOpen;
}

void Link(Scope& scope, const void* return_address, const Scope* outer) {
  scope.seal = SealOf(&scope, Numeric(return_address));
  scope.outer = outer;
  innermost = &scope;
}

ENFORCE_INTERNAL_NOINLINE void EnterRarely(Scope& scope, const void* return_address,
                                           bool is_on_stack) {
  scope.seal = 0;
  // A coroutine keeps its scopes on the heap. Linking one would hide the scopes behind it.
  if (!is_on_stack && !IsMovedVariable(&scope)) return NoteScopeInCoroutine(&scope);
  Link(scope, return_address, innermost != nullptr ? innermost : &kOutermost);
  has_scopes.Set(1);
}

// A task that submits itself again and again would collect notes without end.
void AddTask(const ErrorData& task, Draft& draft) {
  constexpr std::size_t kMaxNotes = 64;
  for (std::size_t i = 0; i < std::min(task.notes.size(), kMaxNotes); ++i) {
    AddNote([&] { draft.text << task.notes[i]; }, draft);
  }
  draft.task_traces[0] = task.trace;
  std::copy_n(task.task_traces, std::size(task.task_traces) - 1, draft.task_traces + 1);
}

}  // namespace

void AddNote(FunctionRef<void()> write, Draft& draft) {
  draft.text << "\n  While ";
  draft.notes.Append(draft.text.Written(write));
}

ENFORCE_INTERNAL_NOINLINE void EnterScope(Scope& scope, const void* return_address) noexcept {
  // A heap may begin right above a thread's stack. Its thread-local data then lies between them.
  const std::uintptr_t here = ENFORCE_INTERNAL_STACK_POINTER;
  const bool is_on_stack =
      Numeric(&scope) - here <
      std::min(kMaxFrameSize, Numeric(static_cast<const void*>(&innermost)) - here);
  if (!is_on_stack || innermost == nullptr) return EnterRarely(scope, return_address, is_on_stack);
  Link(scope, return_address, innermost);
}

ENFORCE_INTERNAL_NOINLINE void LeaveScope(Scope& scope) noexcept {
  if (scope.seal == 0) return;
  *static_cast<volatile std::uintptr_t*>(&scope.seal) = 0;
  if (std::exchange(innermost, scope.outer) == nullptr) has_scopes.Set(1);  // A fiber came here.
}

ENFORCE_INTERNAL_NOINLINE const void* FindReturnAddress() noexcept {
  Stack stack;
  Unwind(stack);
  const std::uintptr_t* const begin = stack.addresses;
  const std::uintptr_t* const caller =
      std::find(begin, begin + stack.size, Numeric(ENFORCE_INTERNAL_RETURN_ADDRESS));
  return begin + stack.size - caller > 1 ? reinterpret_cast<const void*>(caller[1]) : nullptr;
}

bool MayHaveScopes() noexcept { return has_scopes.Get() != 0 && innermost != &kOutermost; }

void FindScopes(const Stack& stack, Scopes& scopes) noexcept {
  if (!MayHaveScopes()) return;
  // A stale link may lead back into the list, at an address that has been used again.
  std::size_t handover = kNotOpen;
  for (const Scope* scope = innermost;
       !scopes.overflowed() && std::ranges::find(scopes, scope) == scopes.end();
       scope = scope->outer) {
    const std::size_t frame = FindFrameOf(scope, stack);
    if (frame == kNotOpen) break;
    if (handover == kNotOpen) handover = FindHandover(stack);
    if (frame > handover) break;
    scopes.Append(scope);
    // What the thread was doing when it took up the task may be another request's.
    if (scope->write == nullptr) break;
  }
}

void WriteNotes(const Scopes& scopes, Draft& draft) {
  if (scopes.empty()) return;
  // A check that fails in a note's argument must not evaluate that argument again.
  const Scope* const saved = std::exchange(innermost, &kOutermost);
  for (const Scope* scope : scopes) {
    if (scope->write == nullptr) {
      AddTask(ErrorData::Of(static_cast<const TaskScope*>(scope)->task), draft);
      continue;
    }
    AddNote(
        [&] {
          Printer printer(draft.text, kArgumentLimits);
          RunUserCode(printer, [&] { draft.text << scope->write(*scope).text(); });
        },
        draft);
  }
  innermost = saved;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
