// Paddle's own spellings, with its verdicts and its `what()`, on this library's failure path. Old
// call sites gain typed catches and traces. docs/moving-from-paddle.md lists the differences.
//
//   PADDLE_ENFORCE_EQ(a, b, common::errors::InvalidArgument("bad %d", a));
//
// throws an `enforce::InvalidArgumentError` with this text:
//
//   (InvalidArgument) bad 1
//     [Hint: Expected a == b, but received a:1 != b:2.] (at op.cc:9)
//
// Define `ENFORCE_PADDLE_STRICT` to make a format with the wrong number of arguments a compile
// error.

#ifndef ENFORCE_PADDLE_H_
#define ENFORCE_PADDLE_H_

#include <climits>
#include <cstdint>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/paddle/failure.h"
#include "enforce/internal/paddle/getters.h"
#include "enforce/internal/paddle/summary.h"

#ifdef ENFORCE_PADDLE_STRICT
#include "enforce/internal/paddle/strict.h"
#endif

// Most of Paddle's files also include this, which has its own `PD_CHECK` and `PD_THROW`.
#if __has_include("paddle/common/exception.h")
#include "paddle/common/exception.h"
#endif

// NOLINTBEGIN(google-build-using-namespace, misc-unused-using-decls)
namespace common {
using ::enforce::internal::paddle::ErrorCode;
using ::enforce::internal::paddle::ErrorSummary;

// Paddle's name for the base of all errors.
using EnforceNotMet = ::enforce::Error;
ENFORCE_INTERNAL_BEGIN_NAMESPACE
using ::common::EnforceNotMet;
ENFORCE_INTERNAL_END_NAMESPACE
namespace errors {
using namespace ::enforce::internal::paddle::factories;
}  // namespace errors
}  // namespace common

namespace phi {
using ::common::ErrorCode;
using ::common::ErrorSummary;
ENFORCE_INTERNAL_BEGIN_NAMESPACE
using ::common::EnforceNotMet;
ENFORCE_INTERNAL_END_NAMESPACE
namespace errors {
using namespace ::common::errors;
}  // namespace errors
}  // namespace phi

namespace paddle::platform {
using ::common::EnforceNotMet;
using ::common::ErrorSummary;
// Older code calls the codes so.
using error = ::common::ErrorCode;
namespace errors {
using namespace ::common::errors;
}  // namespace errors
}  // namespace paddle::platform
// NOLINTEND(google-build-using-namespace, misc-unused-using-decls)

// GCC then does not warn of the operators that these macros write, such as `==` on floating point.
#if ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#pragma GCC system_header
#endif

// NOLINTBEGIN(bugprone-macro-parentheses)

// The class of a message, given as `MSG,` or nothing; see internal/core/macros.h.
#ifdef ENFORCE_PADDLE_STRICT
#define ENFORCE_INTERNAL_SUMMARY(...) ENFORCE_INTERNAL_STRICT_SUMMARY(#__VA_ARGS__)
#else
#define ENFORCE_INTERNAL_SUMMARY(...) ::common::ErrorSummary
#endif

#define ENFORCE_INTERNAL_PADDLE_COMPARE(op, check, a, b, ...)                          \
  ENFORCE_INTERNAL_COMPARE(ENFORCE_INTERNAL_THROW, ::enforce::internal::paddle::Rules, \
                           ENFORCE_INTERNAL_SUMMARY(__VA_ARGS__), op,                  \
                           ENFORCE_INTERNAL_SITE2(check, a, b, ), a, b, __VA_ARGS__)
#define ENFORCE_INTERNAL_PADDLE_CONDITION(condition, ...)                    \
  ENFORCE_INTERNAL_IF(ENFORCE_INTERNAL_THROW, ::enforce::internal::paddle::, \
                      ENFORCE_INTERNAL_SUMMARY(__VA_ARGS__),                 \
                      ENFORCE_INTERNAL_SITE1("?", condition, ), condition, __VA_ARGS__)
#define ENFORCE_INTERNAL_PADDLE_NOT_NULL(pointer, ...)                       \
  ENFORCE_INTERNAL_IF(ENFORCE_INTERNAL_THROW, ::enforce::internal::paddle::, \
                      ENFORCE_INTERNAL_SUMMARY(__VA_ARGS__),                 \
                      ENFORCE_INTERNAL_SITE1("*", pointer, ),                \
                      !(nullptr == ::enforce::internal::Nullable(pointer)), __VA_ARGS__)
#define ENFORCE_INTERNAL_PADDLE_JOINED(condition, ...)                                 \
  ENFORCE_INTERNAL_IF(ENFORCE_INTERNAL_FAIL, ::enforce::internal::paddle::FailPlainly, \
                      ::enforce::internal::paddle::Joined,                             \
                      ENFORCE_INTERNAL_SITE1("?", condition, ), condition, __VA_ARGS__)
#define ENFORCE_INTERNAL_PADDLE_HERE ENFORCE_INTERNAL_SITE("T"), __FILE__, ENFORCE_INTERNAL_FUNCTION

// PADDLE_ENFORCE_EQ(a, b, summary) to `_GE` throw unless the comparison is true. Mixed signs
// convert as the language says.
#define PADDLE_ENFORCE_EQ(...) ENFORCE_INTERNAL_PADDLE_COMPARE(==, "=", __VA_ARGS__, )
#define PADDLE_ENFORCE_NE(...) ENFORCE_INTERNAL_PADDLE_COMPARE(!=, "!", __VA_ARGS__, )
#define PADDLE_ENFORCE_LT(...) ENFORCE_INTERNAL_PADDLE_COMPARE(<, "<", __VA_ARGS__, )
#define PADDLE_ENFORCE_LE(...) ENFORCE_INTERNAL_PADDLE_COMPARE(<=, "[", __VA_ARGS__, )
#define PADDLE_ENFORCE_GT(...) ENFORCE_INTERNAL_PADDLE_COMPARE(>, ">", __VA_ARGS__, )
#define PADDLE_ENFORCE_GE(...) ENFORCE_INTERNAL_PADDLE_COMPARE(>=, "]", __VA_ARGS__, )

// PADDLE_ENFORCE_NOT_NULL(pointer, summary) throws if the pointer is null.
#define PADDLE_ENFORCE_NOT_NULL(...) ENFORCE_INTERNAL_PADDLE_NOT_NULL(__VA_ARGS__, )

// PADDLE_ENFORCE(condition, summary) throws if the condition is false.
#define PADDLE_ENFORCE(...) ENFORCE_INTERNAL_PADDLE_CONDITION(__VA_ARGS__, )

// PADDLE_THROW(summary) always throws.
#define PADDLE_THROW(...)                                                                         \
  ENFORCE_INTERNAL_FAIL(::enforce::internal::paddle::Fail, ENFORCE_INTERNAL_SUMMARY(__VA_ARGS__), \
                        ENFORCE_INTERNAL_SITE("T"), __VA_ARGS__)
#ifndef PADDLE_FATAL
// PADDLE_FATAL(summary) prints the error and aborts. It does nothing while an exception unwinds or
// one of these errors is handled, since the abort would then hide the real error.
#define PADDLE_FATAL(...)                                                                        \
  if (!::enforce::internal::paddle::IsFailing()) {                                               \
    ::enforce::internal::paddle::Abort(::common::ErrorSummary{__VA_ARGS__}, __FILE__, __LINE__); \
  }
#endif
#ifndef PADDLE_MAY_THROW
// For a destructor that has a check.
#define PADDLE_MAY_THROW noexcept(false)
#endif

#ifndef PD_CHECK
// PD_CHECK(condition, parts...) throws if the condition is false. The parts are printed one after
// another.
#define PD_CHECK(...) ENFORCE_INTERNAL_PADDLE_JOINED(__VA_ARGS__, )
#endif
#ifndef PD_THROW
// PD_THROW(parts...) always throws.
#define PD_THROW(...)                                                                    \
  ENFORCE_INTERNAL_FAIL(::enforce::internal::paddle::FailPlainly,                        \
                        ::enforce::internal::paddle::Joined, ENFORCE_INTERNAL_SITE("T"), \
                        __VA_ARGS__)
#endif

// These throw `InvalidArgumentError` if the value does not fit. `name` is what to call it.
#define PADDLE_ENFORCE_LE_INT_MAX(value, name) \
  PADDLE_ENFORCE_LE(value, INT_MAX,            \
                    ::common::errors::InvalidArgument("%s does not fit in an int.", name))
#define PADDLE_ENFORCE_LE_UINT32_MAX(value, name)    \
  PADDLE_ENFORCE_LE(value, std::int64_t{UINT32_MAX}, \
                    ::common::errors::InvalidArgument("%s does not fit in a uint32_t.", name))

// Throws `NotFoundError` unless an operator has that input or output.
#define OP_INOUT_CHECK(condition, role, name, op) \
  PADDLE_ENFORCE_EQ(                              \
      condition, true,                            \
      ::common::errors::NotFound("No %s(%s) found for %s operator.", role, name, op))

// Yields `*pointer`, or throws `NotFoundError` if it is null.
#define GET_DATA_SAFELY(pointer, role, name, op) \
  ::enforce::internal::paddle::Dereference(pointer, role, name, op, ENFORCE_INTERNAL_PADDLE_HERE)

// These yield the alternative of a variant, or throw `InvalidArgumentError` if it holds another.
#define PADDLE_GET(Type, variant) \
  ::enforce::internal::paddle::variants::Get<Type>(variant, #variant, ENFORCE_INTERNAL_PADDLE_HERE)
#define PADDLE_GET_CONST(Type, variant)                                    \
  ::enforce::internal::paddle::variants::GetConst<Type>(variant, #variant, \
                                                        ENFORCE_INTERNAL_PADDLE_HERE)
#define PADDLE_GET_MUTABLE PADDLE_GET

// NOLINTEND(bugprone-macro-parentheses)

#endif  // ENFORCE_PADDLE_H_
