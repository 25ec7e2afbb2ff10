// Judges the operands of `ENFORCE_NEAR`, `_NOT_NULL`, `_INDEX` and `_NARROW`.

#ifndef ENFORCE_INTERNAL_JUDGES_H_
#define ENFORCE_INTERNAL_JUDGES_H_

#include <cstddef>
#include <type_traits>

#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"
#include "enforce/internal/compare.h"
#include "enforce/internal/message.h"
#include "enforce/internal/operands.h"
#include "enforce/internal/print.h"
#include "enforce/internal/relation.h"
#include "enforce/internal/verdict.h"

namespace enforce::internal {

// Takes an operand as `Compare` does: a number by value, and anything else by reference.
template <class T, std::enable_if_t<kIsNumber<T>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr T Load(T number) {
  return number;
}
template <class T, std::enable_if_t<!kIsNumber<T>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr const T& Load(const T& object) {
  return object;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

template <class T, class Tolerance>
ENFORCE_INTERNAL_INLINE constexpr bool Within(const T& a, const T& b, const Tolerance& tolerance) {
  // Equal infinities are near, though their difference is NaN.
  if constexpr (std::is_floating_point_v<T>) {
    if (Equal::Apply(a, b)) return Holds<LessEqual>(0, tolerance);
  }
  return Holds<LessEqual>(a < b ? b - a : a - b, tolerance);
}

template <class L, class R, class Tolerance>
ENFORCE_INTERNAL_INLINE constexpr auto Near(const L& lhs, const R& rhs,
                                            const Tolerance& tolerance) {
  // The difference of two 64-bit integers needs 65 bits.
  using Common =
      std::conditional_t<kIsIntegerLike<L> && kIsIntegerLike<R>, Int128, std::common_type_t<L, R>>;
  if constexpr (std::is_same_v<L, Common> && std::is_same_v<R, Common>) {
    return Conclude(Within(lhs, rhs, tolerance), lhs, rhs, tolerance);
  } else {
    return Conclude(Within(static_cast<Common>(lhs), static_cast<Common>(rhs), tolerance), lhs, rhs,
                    tolerance);
  }
}

template <class Pointer>
ENFORCE_INTERNAL_INLINE constexpr Verdict<> NotNull(const Pointer& pointer) {
  return {static_cast<bool>(Equal::Apply(pointer, nullptr)), {}, {}};
}

template <class Index, class Size>
ENFORCE_INTERNAL_INLINE constexpr auto InBounds(Index index, Size size) {
  static_assert(kIsIntegerLike<Index> && kIsIntegerLike<Size>, "ENFORCE_INDEX takes two integers");
  // Widened once, as indexing will do anyway.
  const auto wide =
      index + std::conditional_t<(decltype(+index)(-1) < 0), std::ptrdiff_t, std::size_t>();
  return Conclude(__builtin_expect(Holds<GreaterEqual>(wide, 0), true) && Holds<Less>(wide, size),
                  wide, size);
}

template <class To, class From>
ENFORCE_INTERNAL_INLINE constexpr To Narrow(From value, const char* site, const char* file,
                                            const char* function) {
  static_assert(kIsInteger<To> && kIsIntegerLike<From>, "ENFORCE_NARROW converts between integers");
  const auto narrowed = static_cast<To>(+value);
  if (!Holds<Equal>(narrowed, value)) {
    Verdict<From>{true, value, {}}.Raise(site, file, function, Message{});
  }
  return narrowed;
}

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_JUDGES_H_
