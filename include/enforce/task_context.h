// Carries the notes of `ENFORCE_CONTEXT` to work that runs on another thread, or later.
//
//   ENFORCE_CONTEXT("serving request %s", id);
//   pool.Submit([task = enforce::TaskContext::Capture()] {
//     ENFORCE_CONTEXT(task);
//     Run();  // An error here says "While serving request r1", and its report shows this `Submit`.
//   });

#ifndef ENFORCE_TASK_CONTEXT_H_
#define ENFORCE_TASK_CONTEXT_H_

#include "enforce/exception.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// It owns all that it holds, is cheap to copy, and may be used by many threads at once.
class TaskContext {
 public:
  // The caller's notes and its trace. Lazy notes are evaluated now.
  ENFORCE_INTERNAL_EXPORT static TaskContext Capture() noexcept;

  // No notes and no trace.
  ENFORCE_INTERNAL_INLINE TaskContext() noexcept : surroundings_(internal::ErrorState{}) {}

 private:
  friend struct internal::ErrorData;

  Error surroundings_;  // An error with nothing else in it.
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_TASK_CONTEXT_H_
