// The checks whose verdict is not one of the user's operators: `ENFORCE_NEAR`, `_NOT_NULL`,
// `_INDEX` and `_NARROW`. Operands go in braces, which evaluate them from left to right.

#ifndef ENFORCE_INTERNAL_CORE_CHECKS_H_
#define ENFORCE_INTERNAL_CORE_CHECKS_H_

#include <cstddef>
#include <initializer_list>
#include <type_traits>

#include "enforce/internal/core/comparable.h"
#include "enforce/internal/core/failure.h"
#include "enforce/internal/format/print.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/numbers.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Lets the compiler see that the check has failed.
ENFORCE_INTERNAL_INLINE Details Failed(Details details) {
  if (details.type == nullptr) ENFORCE_INTERNAL_UNREACHABLE;
  return details;
}

template <class... Operands>
ENFORCE_INTERNAL_SHARED Details PrintOperands(Operands... operands) noexcept {
  return FailedCheck::Print({operands...});
}

// Takes a number by value, and anything else by reference.
template <class T, std::enable_if_t<kIsNumber<T>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr T Load(T number) {
  return number;
}
template <class T, std::enable_if_t<!kIsNumber<T>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr const T& Load(const T& object) {
  return object;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

template <class T>
using Loaded = std::conditional_t<kIsNumber<T>, T, const T&>;

ENFORCE_INTERNAL_BEGIN_MIXED_NUMBERS

// A half is compared as a `float`, in which the difference is exact enough.
template <class T>
ENFORCE_INTERNAL_INLINE constexpr decltype(auto) Widened(const T& value) {
  if constexpr (kCompiles<probe::Widenable, T>) {
    return SmallFloat<T>::Widen(value);
  } else {
    return value;
  }
}

// Whether `high - low <= tolerance`, for two integers. Their distance may need one more bit than
// either has.
template <class Low, class High, class Tolerance>
ENFORCE_INTERNAL_INLINE constexpr bool IsWithin(Low low, High high, const Tolerance& tolerance) {
  constexpr bool kIsWide = sizeof(Low) > sizeof(Word) || sizeof(High) > sizeof(Word) ||
                           (kIsInteger<Tolerance> && sizeof(Tolerance) > sizeof(Word));
  using Distance = std::conditional_t<kIsWide, Uint128, Word>;
  const Distance distance = static_cast<Distance>(high) - static_cast<Distance>(low);
  bool has_wrapped = false;
  if constexpr (kIsSigned<Low> && !kIsSigned<High>) has_wrapped = low < 0 && distance < high;
  if constexpr (kIsIntegerLike<Tolerance>) {
    return !has_wrapped && Integer<Distance>(distance) <= tolerance;
  } else {
    const long double carry = has_wrapped ? static_cast<long double>(~Distance{0}) + 1 : 0;
    return static_cast<bool>(carry + static_cast<long double>(distance) <= tolerance);
  }
}

template <class L, class R, class Tolerance>
struct Near {
  ENFORCE_INTERNAL_INLINE constexpr Details Check() const {
    if (Holds()) return {};
    return Failed(PrintOperands<Loaded<L>, Loaded<R>, Loaded<Tolerance>>(left, right, tolerance));
  }

  ENFORCE_INTERNAL_INLINE constexpr bool Holds() const {
    if (IsUnnoticedNan(left) || IsUnnoticedNan(right) || IsUnnoticedNan(tolerance)) return false;
    if constexpr (kCompiles<probe::Widenable, L> || kCompiles<probe::Widenable, R> ||
                  kCompiles<probe::Widenable, Tolerance>) {
      return Near<Plain<decltype(Widened(left))>, Plain<decltype(Widened(right))>,
                  Plain<decltype(Widened(tolerance))>>{Widened(left), Widened(right),
                                                       Widened(tolerance)}
          .Holds();
    } else if constexpr (kIsIntegerLike<L> && kIsIntegerLike<R>) {
      return Integer<CommonNumber<L, R>>(left) < right ? IsWithin(+left, +right, tolerance)
                                                       : IsWithin(+right, +left, tolerance);
    } else {
      using T = std::common_type_t<L, R>;
      const T& a = static_cast<std::conditional_t<std::is_same_v<L, T>, const T&, T>>(left);
      const T& b = static_cast<std::conditional_t<std::is_same_v<R, T>, const T&, T>>(right);
      // Equal infinities are near, though their difference is NaN.
      if constexpr (kIsArithmetic<T>) {
        if (a == b) return tolerance >= 0;
      }
      return static_cast<bool>((a < b ? b - a : a - b) <= tolerance);
    }
  }

  Loaded<L> left;
  Loaded<R> right;
  Loaded<Tolerance> tolerance;
};
template <class L, class R, class Tolerance>
Near(const L&, const R&, const Tolerance&) -> Near<L, R, Tolerance>;

ENFORCE_INTERNAL_END_MIXED_NUMBERS

// Hides from the compiler's warnings that an address can never be null.
template <class T>
ENFORCE_INTERNAL_INLINE constexpr T* Nullable(T* pointer) {
  return pointer;
}
template <class T, std::enable_if_t<!std::is_pointer_v<std::decay_t<T>>, int> = 0>
ENFORCE_INTERNAL_INLINE constexpr const T& Nullable(const T& handle) {
  return handle;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

template <class Index, class Size>
struct Bounds {
  static_assert(kIsIntegerLike<Index> && kIsIntegerLike<Size>, "ENFORCE_INDEX takes two integers");

  ENFORCE_INTERNAL_INLINE constexpr bool Holds() const {
    using Number = Integer<CommonNumber<decltype(Wide()), Size>>;
    return ENFORCE_INTERNAL_LIKELY(Number(Wide()) >= 0) && Number(Wide()) < size;
  }

  ENFORCE_INTERNAL_INLINE constexpr Details Check() const {
    using Shown = std::conditional_t<std::is_enum_v<Index>, Index, decltype(Wide())>;
    return Holds() ? Details{} : Failed(PrintOperands(static_cast<Shown>(Wide()), size));
  }

  // Widened once, as indexing will do anyway.
  ENFORCE_INTERNAL_INLINE constexpr auto Wide() const {
    return index + std::conditional_t<kIsSigned<decltype(+index)>, std::ptrdiff_t, std::size_t>();
  }

  Index index;
  Size size;
};
template <class Index, class Size>
Bounds(Index, Size) -> Bounds<Index, Size>;

template <class To, class From>
ENFORCE_INTERNAL_ALWAYS_INLINE constexpr To Narrow(From value, const char* site, const char* file,
                                                   const char* function) {
  static_assert(kIsInteger<To> && kIsIntegerLike<From>, "ENFORCE_NARROW converts between integers");
  const auto narrowed = static_cast<To>(+value);
  if (Integer<CommonNumber<To, From>>(narrowed) != value) {
    FailedCheck(PrintOperands(value)).Fail(site, file, function, HandOver<Message>{}.message);
  }
  return narrowed;
}

// The size of the string or character literal that `text` starts with.
constexpr std::size_t LiteralSize(const char* text) {
  for (std::size_t i = 1; text[i] != '\0'; i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == text[0]) return i + 1;
  }
  return 1;  // A digit separator.
}

// Whether a condition, as the preprocessor quotes it, is nothing but a string literal.
constexpr bool IsStringLiteral(const char* text) {
  while (*text == '"' || *text == ' ' || *text == 'L' || *text == 'u' || *text == 'U' ||
         *text == '8') {
    text += *text == '"' ? LiteralSize(text) : 1;
  }
  return *text == '\0';
}

template <bool kIsLiteral>
struct Condition {
  static_assert(!kIsLiteral,
                "a string literal is always true; the condition comes before the message, and "
                "ENFORCE_THROW takes a message alone");
  static constexpr bool kIsRefused = false;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_CHECKS_H_
