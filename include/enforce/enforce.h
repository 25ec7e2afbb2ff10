// Checks that throw a typed error with the values, the location and a trace.
//
//   namespace errors = enforce::errors;
//
//   ENFORCE(file.is_open(), errors::NotFound("no model at %s", path));
//   ENFORCE_EQ(a.cols(), b.rows(), errors::InvalidArgument("cannot multiply %s by %s", a, b));
//   ENFORCE_INDEX(axis, shape.size());
//   ENFORCE_CHECK_LE(used, capacity) << "the arena of " << name << " is corrupt";
//
// If the second one fails, it throws an `InvalidArgumentError` whose `what()` is:
//
//   InvalidArgumentError: cannot multiply [2, 3] by [4, 5] (at matmul.cc:14)
//     Expected a.cols() == b.rows(), but received 3 != 4
//
// The last arguments, MSG, are a `Message` such as `errors::X(format, args...)`, a bare
// `format, args...`, or absent; see enforce/errors.h. They are evaluated only on failure. Operands
// are evaluated exactly once, from left to right, and objects are never copied. A check that holds
// costs a compare and a branch.

#ifndef ENFORCE_ENFORCE_H_
#define ENFORCE_ENFORCE_H_

#include "enforce/error.h"   // IWYU pragma: export
#include "enforce/errors.h"  // IWYU pragma: export
#include "enforce/internal/core/context.h"
#include "enforce/internal/core/macros.h"
#include "enforce/internal/core/status.h"
#include "enforce/status.h"        // IWYU pragma: export
#include "enforce/task_context.h"  // IWYU pragma: export

// GCC then does not warn of the operators that these macros write, such as `==` on floating point.
#if ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#pragma GCC system_header
#endif

// ENFORCE(condition, MSG) fails if `if` would find the condition false. To see the values in a
// comparison, use the macros below.
//
//   ENFORCE(file.is_open(), errors::NotFound("no model at %s", path));
//
//   NotFoundError: no model at /models/bert (at load.cc:8)
//     Expected file.is_open(), but it is false
#define ENFORCE(...)                                                                               \
  ENFORCE_INTERNAL_CONDITION(ENFORCE_INTERNAL_THROW, ENFORCE_INTERNAL_SITE1("?", ##__VA_ARGS__, ), \
                             __VA_ARGS__, )

// ENFORCE_EQ(a, b, MSG), and `_NE` to `_GE`, fail if the comparison is false, and show both values.
// They use the operator that `a == b` would find here. But integers of mixed sign compare by value,
// and a C string compares with a literal or a `std::string` by content.
//
//   ENFORCE_LE(batch, 64, errors::ResourceExhausted("the batch is too large"));
//
//   ResourceExhaustedError: the batch is too large (at serve.cc:21)
//     Expected batch <= 64, but received 80 > 64
#define ENFORCE_EQ(...)                               \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, ==, \
                          ENFORCE_INTERNAL_SITE2("=", ##__VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_NE(...)                               \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, !=, \
                          ENFORCE_INTERNAL_SITE2("!", ##__VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_LT(...)                                                                            \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, <, ENFORCE_INTERNAL_SITE2("<", ##__VA_ARGS__, ), \
                          __VA_ARGS__, )
#define ENFORCE_LE(...)                               \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, <=, \
                          ENFORCE_INTERNAL_SITE2("[", ##__VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_GT(...)                                                                            \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, >, ENFORCE_INTERNAL_SITE2(">", ##__VA_ARGS__, ), \
                          __VA_ARGS__, )
#define ENFORCE_GE(...)                               \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, >=, \
                          ENFORCE_INTERNAL_SITE2("]", ##__VA_ARGS__, ), __VA_ARGS__, )

// ENFORCE_NEAR(a, b, tolerance, MSG) fails if they differ by more, or if either is NaN.
//
//   ENFORCE_NEAR(sum, 1.0, 0.01);
//
//   Error: check failed (at softmax.cc:30)
//     Expected |sum - 1.0| <= 0.01, but received 0.75 and 1, with a tolerance of 0.01
#define ENFORCE_NEAR(...)                                                                     \
  ENFORCE_INTERNAL_NEAR(ENFORCE_INTERNAL_THROW, ENFORCE_INTERNAL_SITE3("~", ##__VA_ARGS__, ), \
                        __VA_ARGS__, )

// ENFORCE_NOT_NULL(pointer, MSG) fails if `pointer == nullptr`.
#define ENFORCE_NOT_NULL(...)                                                                     \
  ENFORCE_INTERNAL_NOT_NULL(ENFORCE_INTERNAL_THROW, ENFORCE_INTERNAL_SITE1("*", ##__VA_ARGS__, ), \
                            __VA_ARGS__, )

// ENFORCE_INDEX(i, size, MSG) fails unless `0 <= i < size`, by default with `OutOfRangeError`.
//
//   ENFORCE_INDEX(axis, shape.size());
//
//   OutOfRangeError: check failed (at tensor.cc:52)
//     Expected 0 <= axis < shape.size(), but received index -1 for size 3
#define ENFORCE_INDEX(...)                                                                     \
  ENFORCE_INTERNAL_INDEX(ENFORCE_INTERNAL_THROW, ENFORCE_INTERNAL_SITE2("I", ##__VA_ARGS__, ), \
                         __VA_ARGS__, )

// ENFORCE_NARROW(T, value) yields the integer as a `T`, or throws `OutOfRangeError`.
//
//   const int count = ENFORCE_NARROW(int, tensor.size());
//
//   OutOfRangeError: check failed (at launch.cc:9)
//     Expected tensor.size() to fit in int, but received 3000000000
#define ENFORCE_NARROW(T, ...)                                                                  \
  ::enforce::internal::Narrow<T>(                                                               \
      __VA_ARGS__,                                                                              \
      ENFORCE_INTERNAL_SITE("N") ENFORCE_INTERNAL_FIELD #__VA_ARGS__ ENFORCE_INTERNAL_FIELD #T, \
      __FILE__, ENFORCE_INTERNAL_FUNCTION)

// ENFORCE_THROW(MSG) always fails.
//
//   ENFORCE_THROW(errors::Unimplemented("no kernel for %s", type));
#define ENFORCE_THROW(...)                                                                         \
  ENFORCE_INTERNAL_FAIL(::enforce::internal::Fail, ::enforce::Message, ENFORCE_INTERNAL_SITE("T"), \
                        __VA_ARGS__)

// ENFORCE_OK(call, format, args...) fails if the status that `call` returns is not success. The
// status picks the class, and the text is optional. Each type of status has its header, such as
// enforce/cuda/runtime.h; enforce/status.h shows how to add one.
//
//   ENFORCE_OK(cudaMalloc(&out, bytes), "allocating %d bytes", bytes);
//
//   ResourceExhaustedError: allocating 64 bytes (at arena.cc:31)
//     cudaMalloc(&out, bytes) failed with cudaErrorMemoryAllocation (CUDA runtime error 2): ...
#define ENFORCE_OK(...) \
  ENFORCE_INTERNAL_OK(ENFORCE_INTERNAL_SITE1("S", ##__VA_ARGS__, ), __VA_ARGS__, )

// ENFORCE_VALUE(result) yields the value of a `StatusOr` or an `expected`, moved out of a
// temporary, or throws as `ENFORCE_OK` does.
#define ENFORCE_VALUE(...)                                                                    \
  ::enforce::internal::Unwrap(__VA_ARGS__,                                                    \
                              ENFORCE_INTERNAL_SITE("S") ENFORCE_INTERNAL_FIELD #__VA_ARGS__, \
                              __FILE__, ENFORCE_INTERNAL_FUNCTION)

// ENFORCE_OK_OR_LOG(call) is for destructors: it logs the error, and yields whether the status was
// OK.
#define ENFORCE_OK_OR_LOG(...)                                                                     \
  ::enforce::internal::LogIfFailed(::enforce::internal::CheckStatus(__VA_ARGS__),                  \
                                   ENFORCE_INTERNAL_SITE("S") ENFORCE_INTERNAL_FIELD #__VA_ARGS__, \
                                   __FILE__, ENFORCE_INTERNAL_FUNCTION)

// ENFORCE_CONTEXT(format, args...) adds a note, which `what()` shows after "While", to each error
// that is raised inside the rest of this scope. The arguments are evaluated here, and the scope
// owns what it needs of them. ENFORCE_CONTEXT(task) adds the notes of a `TaskContext`.
//
//   ENFORCE_CONTEXT("loading %s", path);
//   ENFORCE_LT(layer, 3);
//
//   Error: check failed (at model.cc:5)
//     Expected layer < 3, but received 3 >= 3
//     While loading /models/bert
#define ENFORCE_CONTEXT(...)                                                                   \
  [[maybe_unused]] auto ENFORCE_INTERNAL_UNIQUE_NAME =                                         \
      (::enforce::internal::Context<::enforce::internal::HasPlainLiteral(#__VA_ARGS__)>::Open( \
          ENFORCE_INTERNAL_RETURN_ADDRESS, __VA_ARGS__))

// ENFORCE_LAZY_CONTEXT(format, args...) evaluates its arguments only when an error is raised, so it
// shows their latest values. They must stay valid to the end of the scope.
#define ENFORCE_LAZY_CONTEXT(...)                                                            \
  [[maybe_unused]] auto ENFORCE_INTERNAL_UNIQUE_NAME = ::enforce::internal::OpenLazyContext( \
      ENFORCE_INTERNAL_RETURN_ADDRESS,                                                       \
      [&]() -> ::enforce::Message { return ::enforce::internal::NoteText{__VA_ARGS__}; })

// ENFORCE_RETHROW(format, args...), in a `catch` block, throws the error again with one more note.
// It works under any scheduler. The error that was caught does not change. What it cannot copy,
// such as another library's exception, it throws again as `throw;` does.
//
//   try { co_await Decode(); } catch (...) { ENFORCE_RETHROW("serving request %d", id); }
#define ENFORCE_RETHROW(...)                                                        \
  do {                                                                              \
    ::enforce::internal::ThrowWithNote(::enforce::internal::NoteText{__VA_ARGS__}); \
    throw;                                                                          \
  } while (false)

// ENFORCE_CHECK(condition) << ... and ENFORCE_CHECK_EQ(a, b) << ... state an internal invariant,
// and throw `FatalError`. What is streamed is evaluated only on failure.
//
//   ENFORCE_CHECK_LE(used, capacity) << "the arena is corrupt";
//
//   FatalError: the arena is corrupt (at arena.cc:77)
//     Expected used <= capacity, but received 9 > 8
#define ENFORCE_CHECK(...)                                                                   \
  ENFORCE_INTERNAL_STREAM_IF(ENFORCE_INTERNAL_SITE("?") ENFORCE_INTERNAL_FIELD #__VA_ARGS__, \
                             __VA_ARGS__)
#define ENFORCE_CHECK_EQ(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Ours, ==, "=", #a, #b, (a), (b))
#define ENFORCE_CHECK_NE(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Ours, !=, "!", #a, #b, (a), (b))
#define ENFORCE_CHECK_LT(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Ours, <, "<", #a, #b, (a), (b))
#define ENFORCE_CHECK_LE(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Ours, <=, "[", #a, #b, (a), (b))
#define ENFORCE_CHECK_GT(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Ours, >, ">", #a, #b, (a), (b))
#define ENFORCE_CHECK_GE(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Ours, >=, "]", #a, #b, (a), (b))
#define ENFORCE_CHECK_NEAR(a, b, tolerance)                                                      \
  ENFORCE_INTERNAL_STREAM_UNLESS(                                                                \
      ENFORCE_INTERNAL_SITE("~")                                                                 \
          ENFORCE_INTERNAL_FIELD #a ENFORCE_INTERNAL_FIELD #b ENFORCE_INTERNAL_FIELD #tolerance, \
      ENFORCE_INTERNAL_IS_NEAR(a, b, tolerance))
#define ENFORCE_CHECK_NOT_NULL(pointer)                                                  \
  ENFORCE_INTERNAL_STREAM_IF(ENFORCE_INTERNAL_SITE("*") ENFORCE_INTERNAL_FIELD #pointer, \
                             ENFORCE_INTERNAL_IS_SET(pointer))

// The same as `ENFORCE_CHECK` and its comparisons, but under `NDEBUG` they are compiled and never
// evaluated.
#define ENFORCE_DCHECK ENFORCE_INTERNAL_IF_DEBUG ENFORCE_CHECK
#define ENFORCE_DCHECK_EQ ENFORCE_INTERNAL_IF_DEBUG ENFORCE_CHECK_EQ
#define ENFORCE_DCHECK_NE ENFORCE_INTERNAL_IF_DEBUG ENFORCE_CHECK_NE
#define ENFORCE_DCHECK_LT ENFORCE_INTERNAL_IF_DEBUG ENFORCE_CHECK_LT
#define ENFORCE_DCHECK_LE ENFORCE_INTERNAL_IF_DEBUG ENFORCE_CHECK_LE
#define ENFORCE_DCHECK_GT ENFORCE_INTERNAL_IF_DEBUG ENFORCE_CHECK_GT
#define ENFORCE_DCHECK_GE ENFORCE_INTERNAL_IF_DEBUG ENFORCE_CHECK_GE
#define ENFORCE_DCHECK_NEAR ENFORCE_INTERNAL_IF_DEBUG ENFORCE_CHECK_NEAR
#define ENFORCE_DCHECK_NOT_NULL ENFORCE_INTERNAL_IF_DEBUG ENFORCE_CHECK_NOT_NULL

#if !ENFORCE_INTERNAL_HAS_COMMA_PASTE
#include "enforce/internal/core/expanded_macros.h"
#endif

#endif  // ENFORCE_ENFORCE_H_
