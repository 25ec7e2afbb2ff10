// The compiler's numbers, with those that the standard traits do not know.

#ifndef ENFORCE_INTERNAL_PLATFORM_NUMBERS_H_
#define ENFORCE_INTERNAL_PLATFORM_NUMBERS_H_

#include <cstdint>
#include <type_traits>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

#if defined(__SIZEOF_INT128__) && !defined(ENFORCE_INTERNAL_STANDARD)
__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;
#else
struct Int128;
struct Uint128;
#endif

// Unlike `std::is_integral`, the same with and without GNU extensions.
template <class T>
inline constexpr bool kIsInteger =
    std::is_integral_v<T> || std::is_same_v<T, Int128> || std::is_same_v<T, Uint128>;

// Unlike `std::is_arithmetic`, it has `_Float16`, and no class whose author has specialised that.
template <class T, bool = std::is_class_v<T> || std::is_union_v<T> || std::is_enum_v<T>>
inline constexpr bool kIsArithmetic = std::is_convertible_v<T, long double>;
template <class T>
inline constexpr bool kIsArithmetic<T, true> = false;

// The same value. The optimiser forgets what it knew of it, such as the type of what it points to.
template <class T>
ENFORCE_INTERNAL_INLINE T Opaque(T value) {
#ifdef ENFORCE_INTERNAL_FORGET
  ENFORCE_INTERNAL_FORGET(value);
  return value;
#else
  const volatile T copy = value;
  return copy;
#endif
}

#if (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#define ENFORCE_INTERNAL_ASSUMES_NO_NAN

// Under `-ffast-math` the compiler assumes that there is no NaN, so it must not see this test.
ENFORCE_INTERNAL_INLINE bool HasNanBits(double number) {
  std::uint64_t bits = 0;
  ENFORCE_INTERNAL_MEMCPY(&bits, &number, sizeof(bits));
  return Opaque(bits) << 1 > std::uint64_t{0x7ff} << 53;
}
#endif

// Whether `number` is a NaN that the compiler's comparisons may treat as a number.
template <class T>
ENFORCE_INTERNAL_INLINE constexpr bool IsUnnoticedNan([[maybe_unused]] const T& number) {
#ifdef ENFORCE_INTERNAL_ASSUMES_NO_NAN
  if constexpr (!kIsInteger<T> && !std::is_enum_v<T> && std::is_convertible_v<T, double>) {
    return !__builtin_is_constant_evaluated() && HasNanBits(static_cast<double>(number));
  }
#endif
  return false;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PLATFORM_NUMBERS_H_
