// Paddle's own spellings, with its verdicts and its `what()`, on this library's failure path. Old
// call sites gain typed catches and traces. docs/moving-from-paddle.md lists the differences.
//
//   PADDLE_ENFORCE_EQ(a, b, common::errors::InvalidArgument("bad %d", a));
//
// Define `ENFORCE_PADDLE_STRICT` to make a format with the wrong number of arguments a compile
// error.

#ifndef ENFORCE_PADDLE_H_
#define ENFORCE_PADDLE_H_

#include <climits>
#include <cstdint>
#include <type_traits>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/paddle_operands.h"
#include "enforce/internal/paddle_summary.h"

#ifdef ENFORCE_PADDLE_STRICT
#include "enforce/internal/paddle_strict.h"
#endif

// One function for each code. Numbers alone come by value, as a `static const int` may need to.
namespace enforce::internal::paddle::factories {
#define ENFORCE_INTERNAL_FACTORY(category, name)                                                   \
  template <class First, class... Rest, std::enable_if_t<!(kIsNumber<Rest> && ...), int> = 0>      \
  ENFORCE_INTERNAL_INLINE ErrorSummary category(const First& first, const Rest&... rest) {         \
    return ErrorSummary::Make<Code::k##category, false, LonePart<First>, Part<Rest>...>(first,     \
                                                                                        rest...);  \
  }                                                                                                \
  template <class First = const char*, class... Rest,                                              \
            std::enable_if_t<(kIsNumber<Rest> && ...), int> = 0>                                   \
  ENFORCE_INTERNAL_INLINE ErrorSummary category(const First& first = "", Rest... rest) {           \
    return ErrorSummary::Make<Code::k##category, false, LonePart<First>, Rest...>(first, rest...); \
  }
ENFORCE_INTERNAL_PADDLE_CODES(ENFORCE_INTERNAL_FACTORY)
#undef ENFORCE_INTERNAL_FACTORY
}  // namespace enforce::internal::paddle::factories

// NOLINTBEGIN(google-build-using-namespace, misc-unused-using-decls)
namespace common {
using ::enforce::internal::paddle::ErrorCode;
using ::enforce::internal::paddle::ErrorSummary;
using EnforceNotMet = ::enforce::Error;
namespace enforce {
using ::common::EnforceNotMet;
}  // namespace enforce
namespace errors {
using namespace ::enforce::internal::paddle::factories;
}  // namespace errors
}  // namespace common

namespace phi {
using ::common::ErrorCode;
using ::common::ErrorSummary;
namespace enforce {
using ::common::EnforceNotMet;
}  // namespace enforce
namespace errors {
using namespace ::common::errors;
}  // namespace errors
}  // namespace phi

namespace paddle::platform {
using ::common::EnforceNotMet;
using ::common::ErrorSummary;
using error = ::common::ErrorCode;
namespace errors {
using namespace ::common::errors;
}  // namespace errors
}  // namespace paddle::platform
// NOLINTEND(google-build-using-namespace, misc-unused-using-decls)

// NOLINTBEGIN(bugprone-macro-parentheses)

#ifdef ENFORCE_PADDLE_STRICT
#define ENFORCE_INTERNAL_PADDLE_LINT(text)                                              \
  ::enforce::internal::paddle::Strict<::enforce::internal::paddle::FormatMatches(text), \
                                      __COUNTER__>(),
#else
#define ENFORCE_INTERNAL_PADDLE_LINT(text)
#endif

// Each takes `MSG,` or nothing; see internal/macros.h.
#define ENFORCE_INTERNAL_PADDLE_MESSAGE(...)                                        \
  (ENFORCE_INTERNAL_PADDLE_LINT(#__VA_ARGS__)::enforce::internal::paddle::HandOver( \
      {::enforce::internal::paddle::ErrorSummary{__VA_ARGS__}}))
#define ENFORCE_INTERNAL_PADDLE_IF(verdict, certain, site, ...)            \
  ENFORCE_INTERNAL_RAISE_IF(ENFORCE_INTERNAL_NAME, verdict, certain, site, \
                            ENFORCE_INTERNAL_PADDLE_MESSAGE(__VA_ARGS__))
#define ENFORCE_INTERNAL_PADDLE_COMPARE(Relation, check, a, b, ...)                    \
  ENFORCE_INTERNAL_PADDLE_IF(                                                          \
      ::enforce::internal::Compare<                                                    \
          ::enforce::internal::paddle::AsPaddle<::enforce::internal::Relation>>(a, b), \
      false, ENFORCE_INTERNAL_SITE2(check, a, b, ), __VA_ARGS__)
#define ENFORCE_INTERNAL_PADDLE_CONDITION(condition, ...)            \
  ENFORCE_INTERNAL_PADDLE_IF(::enforce::internal::Decide(condition), \
                             ENFORCE_INTERNAL_IS_FALSE(condition),   \
                             ENFORCE_INTERNAL_SITE1("?", condition, ), __VA_ARGS__)
#define ENFORCE_INTERNAL_PADDLE_NOT_NULL(pointer, ...)                     \
  ENFORCE_INTERNAL_PADDLE_IF(::enforce::internal::NotNull(pointer), false, \
                             ENFORCE_INTERNAL_SITE1("*", pointer, ), __VA_ARGS__)
#define ENFORCE_INTERNAL_PADDLE_JOINED(condition, ...) \
  ENFORCE_INTERNAL_PADDLE_CONDITION(condition, ::enforce::internal::paddle::Join(), __VA_ARGS__)
#define ENFORCE_INTERNAL_PADDLE_HERE ENFORCE_INTERNAL_SITE("T"), __FILE__, __builtin_FUNCTION()

#define PADDLE_ENFORCE_EQ(...) ENFORCE_INTERNAL_PADDLE_COMPARE(Equal, "=", __VA_ARGS__, )
#define PADDLE_ENFORCE_NE(...) ENFORCE_INTERNAL_PADDLE_COMPARE(NotEqual, "!", __VA_ARGS__, )
#define PADDLE_ENFORCE_LT(...) ENFORCE_INTERNAL_PADDLE_COMPARE(Less, "<", __VA_ARGS__, )
#define PADDLE_ENFORCE_LE(...) ENFORCE_INTERNAL_PADDLE_COMPARE(LessEqual, "[", __VA_ARGS__, )
#define PADDLE_ENFORCE_GT(...) ENFORCE_INTERNAL_PADDLE_COMPARE(Greater, ">", __VA_ARGS__, )
#define PADDLE_ENFORCE_GE(...) ENFORCE_INTERNAL_PADDLE_COMPARE(GreaterEqual, "]", __VA_ARGS__, )
#define PADDLE_ENFORCE_NOT_NULL(...) ENFORCE_INTERNAL_PADDLE_NOT_NULL(__VA_ARGS__, )
#define PADDLE_ENFORCE(...) ENFORCE_INTERNAL_PADDLE_CONDITION(__VA_ARGS__, )
#define PADDLE_THROW(...)                                              \
  ::enforce::internal::Verdict<>().Raise(ENFORCE_INTERNAL_PADDLE_HERE, \
                                         ENFORCE_INTERNAL_PADDLE_MESSAGE(__VA_ARGS__))
#define PADDLE_MAY_THROW noexcept(false)

#define PD_CHECK(...) ENFORCE_INTERNAL_PADDLE_JOINED(__VA_ARGS__, )
#define PD_THROW(...) PADDLE_THROW(::enforce::internal::paddle::Join(), __VA_ARGS__)

#define PADDLE_ENFORCE_LE_INT_MAX(value, name) \
  PADDLE_ENFORCE_LE(value, INT_MAX,            \
                    ::common::errors::InvalidArgument("%s does not fit in an int.", name))
#define PADDLE_ENFORCE_LE_UINT32_MAX(value, name)    \
  PADDLE_ENFORCE_LE(value, std::int64_t{UINT32_MAX}, \
                    ::common::errors::InvalidArgument("%s does not fit in a uint32_t.", name))

#define OP_INOUT_CHECK(condition, role, name, op) \
  PADDLE_ENFORCE_EQ(                              \
      condition, true,                            \
      ::common::errors::NotFound("No %s(%s) found for %s operator.", role, name, op))
#define GET_DATA_SAFELY(pointer, role, name, op) \
  ::enforce::internal::paddle::Dereference(pointer, role, name, op, ENFORCE_INTERNAL_PADDLE_HERE)

#define PADDLE_GET(Type, variant) \
  ::enforce::internal::paddle::variants::Get<Type>(variant, #variant, ENFORCE_INTERNAL_PADDLE_HERE)
#define PADDLE_GET_CONST(Type, variant)                                    \
  ::enforce::internal::paddle::variants::GetConst<Type>(variant, #variant, \
                                                        ENFORCE_INTERNAL_PADDLE_HERE)
#define PADDLE_GET_MUTABLE PADDLE_GET

// NOLINTEND(bugprone-macro-parentheses)

#endif  // ENFORCE_PADDLE_H_
