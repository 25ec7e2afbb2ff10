// What the macros of enforce/enforce.h expand to.
//
// A public macro takes `(...)` alone, since C++17 wants at least one argument for the dots. It
// passes its arguments on twice. Pasted after a comma they stay as written, and become the site's
// text. Expanded, and with a comma added, they become code, and the message is `MSG,` or empty.
// Braces allow that comma.
//
// Each kind of check is written once. What a failure does is its first parameter, the outcome.

#ifndef ENFORCE_INTERNAL_CORE_MACROS_H_
#define ENFORCE_INTERNAL_CORE_MACROS_H_

#include "enforce/internal/core/checks.h"
#include "enforce/internal/core/failure.h"
#include "enforce/internal/core/operands.h"

// Checks nest, through lambdas. As a system header's, their variables may shadow each other.
#if ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#pragma GCC system_header
#endif

// The site of a check with one, two or three operands.
#define ENFORCE_INTERNAL_SITE1(check, a, ...) ENFORCE_INTERNAL_SITE(check) ENFORCE_INTERNAL_FIELD #a
#define ENFORCE_INTERNAL_SITE2(check, a, b, ...) \
  ENFORCE_INTERNAL_SITE(check) ENFORCE_INTERNAL_FIELD #a ENFORCE_INTERNAL_FIELD #b
#define ENFORCE_INTERNAL_SITE3(check, a, b, c, ...) \
  ENFORCE_INTERNAL_SITE(check)                      \
  ENFORCE_INTERNAL_FIELD #a ENFORCE_INTERNAL_FIELD #b ENFORCE_INTERNAL_FIELD #c

// ---- The parts. `M` is the class of the message.

#define ENFORCE_INTERNAL_HAND_OVER(M, ...) ::enforce::internal::HandOver<M>{M{__VA_ARGS__}}.message
#define ENFORCE_INTERNAL_LEND(M, ...) \
  M { __VA_ARGS__ }
#define ENFORCE_INTERNAL_FAIL(Fail, M, site, ...)                                                 \
  Fail(site, __FILE__, ENFORCE_INTERNAL_FUNCTION,                                                 \
       ENFORCE_INTERNAL_IF_MEMBERS_ARE_ELIDED(ENFORCE_INTERNAL_HAND_OVER, ENFORCE_INTERNAL_LEND)( \
           M, __VA_ARGS__))

// An outcome is two macros: a statement that fails, and with `_UNLESS` one that fails unless
// `holds`. The temporaries in `holds` live until the error is made. `Owner` is an object and its
// dot, or a namespace. enforce/return.h has the other outcome.
#define ENFORCE_INTERNAL_THROW(Owner, M, site, ...) \
  ENFORCE_INTERNAL_FAIL(Owner Fail, M, site, __VA_ARGS__)
#define ENFORCE_INTERNAL_THROW_UNLESS(holds, Owner, M, site, ...) \
  holds ? void() : ENFORCE_INTERNAL_FAIL(Owner Fail, M, site, __VA_ARGS__)

#define ENFORCE_INTERNAL_STREAM(Stream, site) \
  ::enforce::internal::EndOfStream() & Stream(site, __FILE__, ENFORCE_INTERNAL_FUNCTION)

// False, unless it refuses to compile.
#define ENFORCE_INTERNAL_VALIDATE(text)                            \
  ::enforce::internal::Condition<(text[sizeof(text) - 2] == '"' && \
                                  ::enforce::internal::IsStringLiteral(text))>::kIsRefused

// operands.h explains these five.
#define ENFORCE_INTERNAL_TYPES(Rules, op, a, b)                       \
  ENFORCE_INTERNAL_NO_DEBUG auto* enforce_types =                     \
      (true ? nullptr                                                 \
            : ::enforce::internal::Plan<Rules, (1 op 2) == (2 op 1)>( \
                  ::enforce::internal::TagOf(a, 0), ::enforce::internal::TagOf(b, 0)))
#define ENFORCE_INTERNAL_SLOTS \
  ENFORCE_INTERNAL_NO_DEBUG decltype(enforce_types()) enforce_held {}
#define ENFORCE_INTERNAL_REFUSE_NAMED_ARRAYS(a, b)                          \
  ::enforce::internal::Texts<(decltype(enforce_held)::kNeedsLiteral         \
                                  ? ::enforce::internal::HasLiteral(#a, #b) \
                                  : true)>::kZero
#define ENFORCE_INTERNAL_HOLDS(op, a, b)       \
  (static_cast<void>(enforce_held.left = (a)), \
   (enforce_held.left = enforce_held.left) op(enforce_held.right = (b)))
#define ENFORCE_INTERNAL_FAILED \
  static_cast<typename decltype(enforce_held)::Failed>(decltype(enforce_held)(enforce_held))

// ---- Checks with a message.

#define ENFORCE_INTERNAL_IF(Outcome, Owner, M, site, condition, ...)         \
  do {                                                                       \
    static_cast<void>(ENFORCE_INTERNAL_VALIDATE(#condition));                \
    ENFORCE_INTERNAL_IF_NOT(condition) Outcome(Owner, M, site, __VA_ARGS__); \
  } while (false)

#define ENFORCE_INTERNAL_COMPARE(Outcome, Rules, M, op, site, a, b, ...)                  \
  do {                                                                                    \
    ENFORCE_INTERNAL_TYPES(Rules, op, a, b);                                              \
    ENFORCE_INTERNAL_SLOTS;                                                               \
    static_cast<void>(ENFORCE_INTERNAL_REFUSE_NAMED_ARRAYS(a, b));                        \
    Outcome##_UNLESS(ENFORCE_INTERNAL_HOLDS(op, a, b), ENFORCE_INTERNAL_FAILED., M, site, \
                     __VA_ARGS__);                                                        \
  } while (false)

// `details` is an expression for a `Details`.
#define ENFORCE_INTERNAL_UNLESS(Outcome, M, site, details, ...)                          \
  do {                                                                                   \
    if (::enforce::internal::Details enforce_details = details; enforce_details.type) {  \
      Outcome(::enforce::internal::FailedCheck(enforce_details)., M, site, __VA_ARGS__); \
    }                                                                                    \
  } while (false)

#define ENFORCE_INTERNAL_CONDITION(Outcome, ...) \
  ENFORCE_INTERNAL_IF(Outcome, ::enforce::internal::, ::enforce::Message, __VA_ARGS__)

#define ENFORCE_INTERNAL_BINARY(Outcome, ...) \
  ENFORCE_INTERNAL_COMPARE(Outcome, ::enforce::internal::Ours, ::enforce::Message, __VA_ARGS__)

#define ENFORCE_INTERNAL_IS_NEAR(a, b, tolerance)                                        \
  (::enforce::internal::Near{::enforce::internal::Load(a), ::enforce::internal::Load(b), \
                             ::enforce::internal::Load(tolerance)}                       \
       .Check())
#define ENFORCE_INTERNAL_NEAR(Outcome, site, a, b, tolerance, ...) \
  ENFORCE_INTERNAL_UNLESS(Outcome, ::enforce::Message, site,       \
                          ENFORCE_INTERNAL_IS_NEAR(a, b, tolerance), __VA_ARGS__)

#define ENFORCE_INTERNAL_IS_SET(pointer) \
  !static_cast<bool>(::enforce::internal::Nullable(pointer) == nullptr)
#define ENFORCE_INTERNAL_NOT_NULL(Outcome, site, pointer, ...) \
  ENFORCE_INTERNAL_CONDITION(Outcome, site, ENFORCE_INTERNAL_IS_SET(pointer), __VA_ARGS__)

#define ENFORCE_INTERNAL_INDEX(Outcome, site, index, size, ...) \
  ENFORCE_INTERNAL_UNLESS(Outcome, ::enforce::Message, site,    \
                          (::enforce::internal::Bounds{index, size}.Check()), __VA_ARGS__)

#define ENFORCE_INTERNAL_OK(site, call, ...)                                                \
  ENFORCE_INTERNAL_UNLESS(ENFORCE_INTERNAL_THROW, ::enforce::internal::StatusMessage, site, \
                          ::enforce::internal::CheckStatus(call), __VA_ARGS__)

// For a call whose result has no type of its own. `StatusOf` gives it one.
#define ENFORCE_INTERNAL_OK_AS(StatusOf, site, call, ...) \
  ENFORCE_INTERNAL_OK(site, ::enforce::internal::StatusOf(call), __VA_ARGS__)

// ---- Checks that take a stream. A loop or a `switch`, unlike an `if`, cannot take the user's
// `else`.

#define ENFORCE_INTERNAL_STREAM_IF(site, ...)                            \
  while ((__VA_ARGS__) ? ENFORCE_INTERNAL_VALIDATE(#__VA_ARGS__) : true) \
  ENFORCE_INTERNAL_STREAM(::enforce::internal::Stream, site)

#define ENFORCE_INTERNAL_STREAM_COMPARE(Rules, op, check, a_text, b_text, a, b) \
  switch (ENFORCE_INTERNAL_TYPES(::enforce::internal::Rules, op, a, b); 0)      \
  default:                                                                      \
    switch (ENFORCE_INTERNAL_SLOTS; ENFORCE_INTERNAL_REFUSE_NAMED_ARRAYS(a, b)) \
    default:                                                                    \
      ENFORCE_INTERNAL_HOLDS(op, a, b)                                          \
  ? void()                                                                      \
  : ENFORCE_INTERNAL_STREAM(ENFORCE_INTERNAL_FAILED.Stream,                     \
                            ENFORCE_INTERNAL_SITE(check)                        \
                                ENFORCE_INTERNAL_FIELD a_text ENFORCE_INTERNAL_FIELD b_text)

#define ENFORCE_INTERNAL_STREAM_UNLESS(site, details)                                 \
  for (::enforce::internal::Details enforce_details = details; enforce_details.type;) \
  ENFORCE_INTERNAL_STREAM(::enforce::internal::FailedCheck(enforce_details).Stream, site)

#ifdef NDEBUG
#define ENFORCE_INTERNAL_IF_DEBUG while (false)
#else
#define ENFORCE_INTERNAL_IF_DEBUG
#endif

#endif  // ENFORCE_INTERNAL_CORE_MACROS_H_
