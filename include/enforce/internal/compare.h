// Judges the operands of `ENFORCE_EQ` and its kin.

#ifndef ENFORCE_INTERNAL_COMPARE_H_
#define ENFORCE_INTERNAL_COMPARE_H_

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enforce/internal/attributes.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/operands.h"
#include "enforce/internal/print.h"
#include "enforce/internal/relation.h"
#include "enforce/internal/verdict.h"

namespace enforce::internal {

// An integer, or an enum that converts to one.
template <class T>
inline constexpr bool kIsIntegerLike = kIsInteger<T> ||
                                       (std::is_enum_v<T> && std::is_convertible_v<T, int>);

// Compares two integers as numbers, where the language would first make a negative one unsigned.
template <class Relation, class L, class R>
ENFORCE_INTERNAL_HOST_DEVICE ENFORCE_INTERNAL_INLINE constexpr bool IntegersHold(L lhs, R rhs) {
  using Common = decltype(+lhs + +rhs);
  if constexpr (Common(-1) > 0 && decltype(+lhs)(-1) < 0) {
    if (+lhs < 0) return Relation::Apply(-1, 0);
  } else if constexpr (Common(-1) > 0 && decltype(+rhs)(-1) < 0) {
    if (+rhs < 0) return Relation::Apply(0, -1);
  }
  return Relation::Apply(static_cast<Common>(lhs), static_cast<Common>(rhs));
}

template <class T>
inline constexpr bool kIsText = kIsCString<T> || kCompiles<probe::String, T>;

// It may ignore case, say.
template <class T>
using HasOwnTraits =
    std::enable_if_t<!std::is_same_v<typename T::traits_type, std::char_traits<char>>>;

template <class T>
using AtomicInteger = std::enable_if_t<kIsInteger<decltype(std::declval<const T&>().load())>,
                                       decltype(T::is_always_lock_free)>;

template <class T>
constexpr bool IsNull(const T& text) {
  if constexpr (std::is_pointer_v<T>) {
    return text == nullptr;
  } else {
    return false;
  }
}

template <class T>
constexpr std::string_view TextOf(const T& text) {
  if constexpr (!kIsCString<T>) {
    return {text.data(), text.size()};
  } else if constexpr (std::extent_v<T> != 0) {
    const std::string_view whole(text, std::extent_v<T>);
    return whole.substr(0, whole.find('\0'));
  } else {
    return text;
  }
}

// Whether a C string is compared by its content: with a string class, or for equality with an
// array.
template <class Relation, class L, class R>
constexpr bool ComparesCString() {
  if constexpr (kIsCString<L> && kIsCString<R>) {
    constexpr bool kEquality = kIsOneOf<Relation, Equal, NotEqual>;
    static_assert(kEquality == (std::is_array_v<L> || std::is_array_v<R>),
                  "these C strings could be compared as text or as addresses: wrap one in "
                  "std::string_view, or cast both to const void*");
    return kEquality;
  } else {
    return (kIsCString<L> || kIsCString<R>)&&kIsText<L> && kIsText<R>;
  }
}

template <class Relation, class L, class R>
ENFORCE_INTERNAL_INLINE constexpr bool Holds(const L& lhs, const R& rhs) {
  if constexpr (kIsIntegerLike<L> && kIsIntegerLike<R> && !std::is_same_v<L, R>) {
    return IntegersHold<Relation>(lhs, rhs);
  } else if constexpr (ComparesCString<Relation, L, R>()) {
    if (IsNull(lhs) || IsNull(rhs)) return Relation::Apply(!IsNull(lhs), !IsNull(rhs));
    if constexpr (kCompiles<HasOwnTraits, L> || kCompiles<HasOwnTraits, R>) {
      return Relation::Apply(lhs, rhs);
    } else {
      return Relation::Apply(TextOf(lhs), TextOf(rhs));
    }
  } else {
    return static_cast<bool>(Relation::Apply(lhs, rhs));
  }
}

// Paddle's relations have rules of their own.
template <class Relation, class L, class R>
using OwnJudge = decltype(&Relation::template Judge<L, R>);

template <class Relation, class L, class R>
ENFORCE_INTERNAL_INLINE constexpr auto Judge(const L& lhs, const R& rhs) {
  if constexpr (std::is_volatile_v<L> && std::is_scalar_v<L>) {
    return Judge<Relation>(std::remove_volatile_t<L>{lhs}, rhs);
  } else if constexpr (std::is_volatile_v<R> && std::is_scalar_v<R>) {
    return Judge<Relation>(lhs, std::remove_volatile_t<R>{rhs});
  } else if constexpr (kCompiles<AtomicInteger, L>) {
    return Judge<Relation>(lhs.load(), rhs);
  } else if constexpr (kCompiles<AtomicInteger, R>) {
    return Judge<Relation>(lhs, rhs.load());
  } else if constexpr (kCompiles<OwnJudge, Relation, L, R>) {
    return Relation::Judge(lhs, rhs);
  } else {
    return Conclude<ComparesCString<Relation, L, R>()>(Holds<Relation>(lhs, rhs), lhs, rhs);
  }
}

// An integer that does not compare with a `T` may be `NULL` or `0`, which an overload below takes.
template <class Relation, class T, class Number>
inline constexpr bool kTakesNumber =
    kIsNumber<Number> && !kIsNumber<T> &&
    (!std::is_integral_v<Number> || kCompiles<Applied, Relation, const T&, Number> ||
     kCompiles<Applied, Relation, Number, const T&>);

// The entry points. They take a number by value, because no reference binds to a packed member, or
// to a `static const int` that has no definition.

template <class Relation, class L, class R, std::enable_if_t<kIsNumber<L> && kIsNumber<R>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr auto Compare(L lhs, R rhs) {
  return Judge<Relation>(lhs, rhs);
}

template <class Relation, class L, class R, std::enable_if_t<kTakesNumber<Relation, L, R>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr auto Compare(const L& lhs, R rhs) {
  return Judge<Relation>(lhs, rhs);
}

template <class Relation, class L, class R, std::enable_if_t<kTakesNumber<Relation, R, L>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr auto Compare(L lhs, const R& rhs) {
  return Judge<Relation>(lhs, rhs);
}

template <class Relation, class L, class R,
          std::enable_if_t<!kIsNumber<L> && !kIsNumber<R>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr auto Compare(const L& lhs, const R& rhs) {
  return Judge<Relation>(lhs, rhs);
}

template <class Relation, class L>
ENFORCE_INTERNAL_INLINE constexpr auto Compare(const L& lhs, Null /*rhs*/) {
  return Judge<Relation>(lhs, nullptr);
}

template <class Relation, class R>
ENFORCE_INTERNAL_INLINE constexpr auto Compare(Null /*lhs*/, const R& rhs) {
  return Judge<Relation>(nullptr, rhs);
}

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_COMPARE_H_
