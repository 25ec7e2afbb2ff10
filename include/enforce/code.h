// The categories of error. A category tells the caller what to do about a failure.
//
// Each has a code, a class and a factory, such as `Code::kNotFound`, `NotFoundError` and
// `errors::NotFound`.
//
//   } catch (const enforce::Error& e) {
//     if (e.code() == enforce::Code::kUnavailable) RetryLater();
//     Count(enforce::CodeName(e.code()));  // "UnavailableError"
//   }

#ifndef ENFORCE_CODE_H_
#define ENFORCE_CODE_H_

#include "enforce/internal/platform/attributes.h"

// The one table behind the codes, the classes and the factories: X(category, number). Numbers are
// stored in logs and never change.
#define ENFORCE_INTERNAL_CATEGORIES(X)                                                    \
  X(InvalidArgument, 1)    /* The input is wrong, whatever the state: fix the request. */ \
  X(NotFound, 2)           /* A named thing does not exist. */                            \
  X(OutOfRange, 3)         /* An index or a value lies outside its bounds. */             \
  X(AlreadyExists, 4)      /* A thing to be created is there already. */                  \
  X(ResourceExhausted, 5)  /* Memory or a quota ran out: retry with less. */              \
  X(PreconditionNotMet, 6) /* The state is wrong for this call: fix it, then retry. */    \
  X(PermissionDenied, 7)   /* The caller may not do this. */                              \
  X(ExecutionTimeout, 8)   /* A deadline passed; the work may still finish. */            \
  X(Unimplemented, 9)      /* This build or device cannot do it: take another way. */     \
  X(Unavailable, 10)       /* A device or a service is not there now: retry later. */     \
  X(Fatal, 11)             /* An invariant is broken: do not carry on with this state. */ \
  X(External, 12)          /* Another library failed, and no better category is known. */ \
  X(InvalidType, 13)       /* A value has the wrong type. */                              \
  X(Cancelled, 14)         /* The work was called off. */

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// `Code::kInvalidArgument`, `Code::kNotFound` and so on.
enum class Code : int {
  kUnknown = 0,  // No category was given. The class is `Error` itself.
#define ENFORCE_INTERNAL_ENUMERATOR(category, number) k##category = (number),
  ENFORCE_INTERNAL_CATEGORIES(ENFORCE_INTERNAL_ENUMERATOR)
#undef ENFORCE_INTERNAL_ENUMERATOR
};

namespace internal {

#define ENFORCE_INTERNAL_COUNT(category, number) +1  // NOLINT(bugprone-macro-parentheses)
inline constexpr int kCodeCount = 1 ENFORCE_INTERNAL_CATEGORIES(ENFORCE_INTERNAL_COUNT);
#undef ENFORCE_INTERNAL_COUNT

// `kUnknown` for a number that is no code.
ENFORCE_INTERNAL_INLINE constexpr Code KnownCode(Code code) {
  return static_cast<unsigned>(code) < kCodeCount ? code : Code::kUnknown;
}

}  // namespace internal

// The name of the code's class, such as "NotFoundError". It is "Error" for `kUnknown` and for a
// number that is no code.
ENFORCE_INTERNAL_EXPORT const char* CodeName(Code code) noexcept;

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CODE_H_
