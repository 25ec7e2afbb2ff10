// Carries the notes of `ENFORCE_CONTEXT` to work that runs on another thread, or later.
//
//   ENFORCE_CONTEXT("serving request %s", id);
//   pool.Submit(enforce::TaskContext::Capture().Bind(Run));
//
// An error in `Run` says "While serving request r1", and its report shows this `Submit`. Where
// there is no callable, as in an OpenMP loop, write `ENFORCE_CONTEXT(task)`.

#ifndef ENFORCE_TASK_CONTEXT_H_
#define ENFORCE_TASK_CONTEXT_H_

#include <cstdint>
#include <type_traits>
#include <utility>

#include "enforce/exception.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/message.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
template <class Work>
class BoundWork;
}  // namespace internal

// It owns all that it holds, is cheap to copy, and may be used by many threads at once.
class TaskContext {
 public:
  // The caller's notes and its trace. Lazy notes are evaluated now.
  ENFORCE_INTERNAL_EXPORT static TaskContext Capture() noexcept;

  // No notes and no trace.
  ENFORCE_INTERNAL_INLINE TaskContext() noexcept : surroundings_(internal::ErrorState{}) {}

  // A copy of `work` that runs inside this context, with the same arguments and result.
  template <class Work>
  ENFORCE_INTERNAL_INLINE internal::BoundWork<Work> Bind(Work work) const {
    return {*this, std::move(work)};
  }

 private:
  friend struct internal::ErrorData;

  Error surroundings_;  // An error with nothing else in it.
};

namespace internal {

// A link in the thread's list of scopes. With fibers, coroutines and `longjmp`, a link may point to
// anything, so src/core/context.cc follows one only into a frame that is on the stack.
struct Scope {
  const Scope* outer;
  std::uintptr_t seal;                  // Ties it to its address and its frame, while it lives.
  Message (*write)(const Scope& self);  // Null for a `TaskScope`.
};

// They are calls, because a fiber may leave a scope on another thread than it entered on, and a
// compiler keeps the address of a thread-local variable. `return_address` is that of the function
// with the scope.
ENFORCE_INTERNAL_EXPORT void EnterScope(Scope& scope, const void* return_address) noexcept;
ENFORCE_INTERNAL_EXPORT void LeaveScope(Scope& scope) noexcept;

// The caller's, by unwinding, for a compiler that does not give it.
ENFORCE_INTERNAL_EXPORT const void* FindReturnAddress() noexcept;

struct TaskScope : Scope {
  ENFORCE_INTERNAL_INLINE TaskScope(const void* return_address, const TaskContext& of) : task(of) {
    write = nullptr;
    EnterScope(*this, return_address);
  }
  TaskScope(const TaskScope&) = delete;
  TaskScope& operator=(const TaskScope&) = delete;
  ENFORCE_INTERNAL_INLINE ~TaskScope() { LeaveScope(*this); }

  TaskContext task;
};

template <class Work>
class BoundWork {
 public:
  ENFORCE_INTERNAL_INLINE BoundWork(const TaskContext& task, Work&& work)
      : task_(task), work_(std::move(work)) {}

  template <class... Args, std::enable_if_t<std::is_invocable_v<Work&, Args...>, int> = 0>
  decltype(auto) operator()(Args&&... args) {
    const TaskScope scope(ENFORCE_INTERNAL_RETURN_ADDRESS, task_);
    return work_(std::forward<Args>(args)...);
  }
  template <class... Args, std::enable_if_t<std::is_invocable_v<const Work&, Args...>, int> = 0>
  decltype(auto) operator()(Args&&... args) const {
    const TaskScope scope(ENFORCE_INTERNAL_RETURN_ADDRESS, task_);
    return work_(std::forward<Args>(args)...);
  }

 private:
  TaskContext task_;
  Work work_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_TASK_CONTEXT_H_
