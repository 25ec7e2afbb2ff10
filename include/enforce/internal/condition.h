// Judges the condition of `ENFORCE` and `ENFORCE_CHECK`, and keeps the values of a comparison.
//
// The macros write `Decide(Decomposer() <= condition)`. `<=` binds tighter than, or as tight as and
// to the left of, every comparison, so it captures the first operand, and the operators of
// `Captured` see the second. Whatever else follows (`&&`, `?:`, `&`) converts these objects back to
// what they stand for, so the condition means what the language says.

#ifndef ENFORCE_INTERNAL_CONDITION_H_
#define ENFORCE_INTERNAL_CONDITION_H_

#include <cstddef>
#include <type_traits>
#include <utility>

#include "enforce/internal/attributes.h"
#include "enforce/internal/compare.h"
#include "enforce/internal/operands.h"
#include "enforce/internal/print.h"
#include "enforce/internal/relation.h"
#include "enforce/internal/verdict.h"

namespace enforce::internal {

// `L` and `R` are the operands as they were received: numbers and pointers, or references.
template <class Relation, class L, class R>
struct Comparison {
  ENFORCE_INTERNAL_INLINE constexpr operator bool() const { return holds; }  // NOLINT(*-explicit-*)

  bool holds;
  L lhs;
  R rhs;
};

template <class T>
using Unqualified = std::remove_cv_t<std::remove_reference_t<T>>;

// Scalars may be bit-fields, which no forwarding reference binds to.
template <class T>
inline constexpr bool kIsScalar = std::is_scalar_v<Unqualified<T>> || kIsNumber<Unqualified<T>>;

template <class Relation, class L, class R>
ENFORCE_INTERNAL_INLINE constexpr decltype(auto) Relate(L lhs, R rhs) {
  if constexpr (std::is_same_v<Applied<Relation, L, R>, bool>) {
    // An operator that takes its operands by value must not move from what is still to be printed.
    constexpr bool kKeep = kCompiles<Applied, Relation, L&, R&>;
    const bool holds = Relation::Apply(static_cast<std::conditional_t<kKeep, L&, L>>(lhs),
                                       static_cast<std::conditional_t<kKeep, R&, R>>(rhs));
    return Comparison<Relation, L, R>{holds, static_cast<L>(lhs), static_cast<R>(rhs)};
  } else {
    return Relation::Apply(static_cast<L>(lhs), static_cast<R>(rhs));
  }
}

// A type for which `NULL` and `0` can only mean `nullptr`.
template <class T>
using Nullable =
    std::enable_if_t<!kCompiles<Applied, Equal, T, int> && std::is_constructible_v<bool, T>>;

// An operand that can only have been `NULL`, given that it is compared with a `Nullable`.
template <class L>
using NullMacro = std::enable_if_t<std::is_same_v<Unqualified<L>, decltype(NULL)>>;

// The first operand of a condition.
template <class L>
struct Captured {
  // Also lets an operator that only the user's scope can see take the operand.
  ENFORCE_INTERNAL_INLINE constexpr operator L() const {  // NOLINT(*-explicit-*)
    return static_cast<L>(lhs);
  }

  template <class Bool, std::enable_if_t<std::is_same_v<Bool, bool> && !kIsScalar<L>, int> = 0>
  ENFORCE_INTERNAL_INLINE constexpr explicit operator Bool() const {
    return static_cast<bool>(static_cast<L>(lhs));
  }

#define ENFORCE_INTERNAL_COMPARISON(Relation, op)                                                 \
  template <class R, std::enable_if_t<kIsNumber<R>, int> = 0, class = Applied<Relation, L, R>>    \
  ENFORCE_INTERNAL_INLINE constexpr decltype(auto) operator op(R rhs)&& {                         \
    return Relate<Relation, L, R>(static_cast<L>(lhs), rhs);                                      \
  }                                                                                               \
  template <class R, std::enable_if_t<kIsScalar<R> && !kIsNumber<R>, bool> = true,                \
            class = Applied<Relation, L, std::remove_volatile_t<R>>>                              \
  ENFORCE_INTERNAL_INLINE constexpr decltype(auto) operator op(const R& rhs)&& {                  \
    return Relate<Relation, L, std::remove_volatile_t<R>>(static_cast<L>(lhs), rhs);              \
  }                                                                                               \
  template <class R, std::enable_if_t<!kIsScalar<R>, int> = 0, class = Applied<Relation, L, R&&>> \
  ENFORCE_INTERNAL_INLINE constexpr decltype(auto) operator op(R&& rhs)&& {                       \
    return Relate<Relation, L, R&&>(static_cast<L>(lhs), static_cast<R&&>(rhs));                  \
  }                                                                                               \
  template <class Self = L, class = Nullable<Self>,                                               \
            class = Applied<Relation, Self, std::nullptr_t>>                                      \
  ENFORCE_INTERNAL_INLINE constexpr decltype(auto) operator op(std::nullptr_t)&& {                \
    return Relate<Relation, L, std::nullptr_t>(static_cast<L>(lhs), nullptr);                     \
  }                                                                                               \
  template <class R, class = Nullable<const R&>, class Self = L, class = NullMacro<Self>,         \
            class = Applied<Relation, std::nullptr_t, const R&>>                                  \
  ENFORCE_INTERNAL_INLINE constexpr decltype(auto) operator op(const R& rhs)&& {                  \
    return Relate<Relation, std::nullptr_t, const R&>(nullptr, rhs);                              \
  }
  ENFORCE_INTERNAL_RELATIONS(ENFORCE_INTERNAL_COMPARISON)
#undef ENFORCE_INTERNAL_COMPARISON

  // The conversion above serves a scalar, but not a class whose operator is a member or a template.
#define ENFORCE_INTERNAL_BITWISE(op)                                                               \
  template <class R, class Self = L, std::enable_if_t<!kIsScalar<Self> || !kIsScalar<R>, int> = 0> \
  ENFORCE_INTERNAL_INLINE constexpr auto operator op(                                              \
      const R& rhs)&&->decltype(std::declval<Self>() op rhs) {                                     \
    return static_cast<L>(lhs) op rhs;                                                             \
  }
  ENFORCE_INTERNAL_BITWISE(&)
  ENFORCE_INTERNAL_BITWISE(|)
  ENFORCE_INTERNAL_BITWISE(^)
#undef ENFORCE_INTERNAL_BITWISE

  template <class R>
  void operator=(const R& /*rhs*/) {  // NOLINT(misc-unconventional-assign-operator)
    static_assert(sizeof(R) == 0, "put an assignment in a condition in parentheses, or use ==");
  }

  L lhs;
};

struct Decomposer {
  template <class T, std::enable_if_t<kIsNumber<T>, int> = 0>
  ENFORCE_INTERNAL_INLINE constexpr Captured<T> operator<=(T lhs) && {
    return {lhs};
  }
  template <class T, std::enable_if_t<kIsScalar<T> && !kIsNumber<T>, bool> = true>
  ENFORCE_INTERNAL_INLINE constexpr Captured<std::remove_volatile_t<T>> operator<=(
      const T& lhs) && {
    return {lhs};
  }
  template <class T, std::enable_if_t<!kIsScalar<T>, int> = 0>
  ENFORCE_INTERNAL_INLINE constexpr Captured<T&&> operator<=(T&& lhs) && {
    return {static_cast<T&&>(lhs)};
  }
};

template <class Relation, class L, class R>
ENFORCE_INTERNAL_INLINE constexpr auto Decide(Comparison<Relation, L, R>&& comparison) {
  // The language compares two C strings as addresses, and one with a string class as text.
  constexpr bool kAsText =
      kCompiles<probe::String, Unqualified<L>> || kCompiles<probe::String, Unqualified<R>>;
  return Conclude<kAsText, Relation::kCheck>(comparison.holds, comparison.lhs, comparison.rhs);
}

template <class L>
ENFORCE_INTERNAL_INLINE constexpr Verdict<> Decide(Captured<L>&& condition) {
  static_assert(!std::is_array_v<std::remove_reference_t<L>>,
                "a string literal or an array is always true; the condition comes before the "
                "message, and ENFORCE_THROW takes a message alone");
  return {!static_cast<bool>(static_cast<L>(condition.lhs)), {}, {}};
}

template <class T, std::enable_if_t<kIsScalar<T>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr Verdict<> Decide(const T& condition) {
  return {!static_cast<bool>(condition), {}, {}};
}

template <class T, std::enable_if_t<!kIsScalar<T>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr Verdict<> Decide(T&& condition) {
  return {!static_cast<bool>(static_cast<T&&>(condition)), {}, {}};
}

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_CONDITION_H_
