// What the macros of enforce/enforce.h expand to.
//
// A public macro takes `(...)` alone, since C++17 wants at least one argument for the dots. It
// passes its arguments on twice. Pasted after a comma they stay as written, and become the site's
// text. Expanded, and with a comma added, they become code, and the message is `MSG,` or empty.

#ifndef ENFORCE_INTERNAL_MACROS_H_
#define ENFORCE_INTERNAL_MACROS_H_

#include "enforce/internal/compare.h"
#include "enforce/internal/condition.h"
#include "enforce/internal/decide.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/judge_status.h"
#include "enforce/internal/judges.h"
#include "enforce/internal/message.h"
#include "enforce/internal/stream.h"
#include "enforce/internal/verdict.h"

// The site of a check with one, two or three operands.
#define ENFORCE_INTERNAL_SITE1(check, a, ...) ENFORCE_INTERNAL_SITE(check) ENFORCE_INTERNAL_FIELD #a
#define ENFORCE_INTERNAL_SITE2(check, a, b, ...) \
  ENFORCE_INTERNAL_SITE(check) ENFORCE_INTERNAL_FIELD #a ENFORCE_INTERNAL_FIELD #b
#define ENFORCE_INTERNAL_SITE3(check, a, b, c, ...) \
  ENFORCE_INTERNAL_SITE(check)                      \
  ENFORCE_INTERNAL_FIELD #a ENFORCE_INTERNAL_FIELD #b ENFORCE_INTERNAL_FIELD #c

// Checks nest, through lambdas, and must not shadow each other's variable.
#define ENFORCE_INTERNAL_NAME ENFORCE_INTERNAL_PASTE_EXPANDED(enforce_verdict_, __COUNTER__)
#define ENFORCE_INTERNAL_PASTE_EXPANDED(a, b) ENFORCE_INTERNAL_PASTE(a, b)
#define ENFORCE_INTERNAL_PASTE(a, b) a##b

// A constant, so that the compiler knows that `ENFORCE(false)` does not reach the end of a
// function.
#define ENFORCE_INTERNAL_IS_FALSE(...) \
  (__builtin_strcmp(#__VA_ARGS__, sizeof(#__VA_ARGS__) == 2 ? "0" : "false") == 0)

// NOLINTBEGIN(bugprone-macro-parentheses)

// Every check with a message. `v` names the verdict, which is not const because GCC would then keep
// it in memory.
#define ENFORCE_INTERNAL_RAISE_IF(v, verdict, certain, site, ...)                           \
  do {                                                                                      \
    if (auto v = verdict; v.failed || certain) {                                            \
      static_cast<typename decltype(v)::Raiser>(v).Raise(                                   \
          site, __FILE__, __builtin_FUNCTION(), ::enforce::internal::Message{__VA_ARGS__}); \
    }                                                                                       \
  } while (false)

// Every check that takes a stream. Unlike an `if`, a `for` cannot steal the user's `else`.
#define ENFORCE_INTERNAL_STREAM_IF(v, verdict, certain, site)                                \
  for (auto v = verdict; v.failed || certain;)                                               \
  ::enforce::internal::StreamRaiser<decltype(v)>(v, site, __FILE__, __builtin_FUNCTION()) && \
      ::enforce::internal::Stream<>()

#define ENFORCE_INTERNAL_CONDITION(site, condition, ...)                               \
  ENFORCE_INTERNAL_RAISE_IF(ENFORCE_INTERNAL_NAME, ENFORCE_INTERNAL_DECIDE(condition), \
                            ENFORCE_INTERNAL_IS_FALSE(condition), site, __VA_ARGS__)

#define ENFORCE_INTERNAL_COMPARE(Relation, site, a, b, ...)                                    \
  ENFORCE_INTERNAL_RAISE_IF(ENFORCE_INTERNAL_NAME,                                             \
                            ::enforce::internal::Compare<::enforce::internal::Relation>(a, b), \
                            false, site, __VA_ARGS__)

#define ENFORCE_INTERNAL_JUDGE_NEAR(a, b, tolerance)                                    \
  ::enforce::internal::Near(::enforce::internal::Load(a), ::enforce::internal::Load(b), \
                            ::enforce::internal::Load(tolerance))

#define ENFORCE_INTERNAL_NEAR(site, a, b, tolerance, ...)                                        \
  ENFORCE_INTERNAL_RAISE_IF(ENFORCE_INTERNAL_NAME, ENFORCE_INTERNAL_JUDGE_NEAR(a, b, tolerance), \
                            false, site, __VA_ARGS__)

#define ENFORCE_INTERNAL_NOT_NULL(site, pointer, ...)                                            \
  ENFORCE_INTERNAL_RAISE_IF(ENFORCE_INTERNAL_NAME, ::enforce::internal::NotNull(pointer), false, \
                            site, __VA_ARGS__)

#define ENFORCE_INTERNAL_INDEX(site, index, size, ...)                                         \
  ENFORCE_INTERNAL_RAISE_IF(ENFORCE_INTERNAL_NAME, ::enforce::internal::InBounds(index, size), \
                            false, site, __VA_ARGS__)

#define ENFORCE_INTERNAL_OK(site, call, ...)                                                      \
  ENFORCE_INTERNAL_RAISE_IF(ENFORCE_INTERNAL_NAME, ::enforce::internal::JudgeStatus(call), false, \
                            site, __VA_ARGS__)

#define ENFORCE_INTERNAL_CHECK_COMPARE(Relation, check, a_text, b_text, ...)           \
  ENFORCE_INTERNAL_STREAM_IF(                                                          \
      ENFORCE_INTERNAL_NAME,                                                           \
      ::enforce::internal::Compare<::enforce::internal::Relation>(__VA_ARGS__), false, \
      ENFORCE_INTERNAL_SITE(check) ENFORCE_INTERNAL_FIELD a_text ENFORCE_INTERNAL_FIELD b_text)

// NOLINTEND(bugprone-macro-parentheses)

#ifdef NDEBUG
#define ENFORCE_INTERNAL_IF_DEBUG while (false)
#else
#define ENFORCE_INTERNAL_IF_DEBUG
#endif

#endif  // ENFORCE_INTERNAL_MACROS_H_
