// The six comparison operators as types.

#ifndef ENFORCE_INTERNAL_RELATION_H_
#define ENFORCE_INTERNAL_RELATION_H_

#include <utility>

#include "enforce/internal/attributes.h"
#include "enforce/internal/failure.h"

// X(name, operator)
#define ENFORCE_INTERNAL_RELATIONS(X) \
  X(Equal, ==) X(NotEqual, !=) X(Less, <) X(LessEqual, <=) X(Greater, >) X(GreaterEqual, >=)

namespace enforce::internal {

// Here the compiler no longer sees that an operand was a harmless constant, as in `size() == 3`.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Waddress"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#pragma GCC diagnostic ignored "-Wfloat-equal"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFORCE_INTERNAL_RELATION(name, op)                                                   \
  struct name {                                                                               \
    static constexpr Check kCheck = Check::k##name;                                           \
                                                                                              \
    ENFORCE_INTERNAL_ANY_SIDE template <class L, class R>                                     \
    ENFORCE_INTERNAL_HOST_DEVICE ENFORCE_INTERNAL_INLINE static constexpr auto Apply(L&& lhs, \
                                                                                     R&& rhs) \
        -> decltype(static_cast<L&&>(lhs) op static_cast<R&&>(rhs)) {                         \
      return static_cast<L&&>(lhs) op static_cast<R&&>(rhs);                                  \
    }                                                                                         \
  };
ENFORCE_INTERNAL_RELATIONS(ENFORCE_INTERNAL_RELATION)
#undef ENFORCE_INTERNAL_RELATION
// NOLINTEND(bugprone-macro-parentheses)

#pragma GCC diagnostic pop

template <class Relation, class L, class R>
using Applied = decltype(Relation::Apply(std::declval<L>(), std::declval<R>()));

// A parameter that takes `NULL` and `0`, and loses to every overload that takes them as integers.
struct Null {
  constexpr Null(const Null* /*null*/) {}  // NOLINT(*-explicit-*)
};

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_RELATION_H_
