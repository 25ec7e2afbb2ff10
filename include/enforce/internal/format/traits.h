// Tells kinds of type apart, without including the headers that define them.

#ifndef ENFORCE_INTERNAL_FORMAT_TRAITS_H_
#define ENFORCE_INTERNAL_FORMAT_TRAITS_H_

#include <cstddef>
#include <exception>
#include <type_traits>
#include <utility>

#include "enforce/internal/platform/numbers.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

class Printer;

template <template <class...> class Expression, class Void, class... T>
inline constexpr bool kCompilesImpl = false;
template <template <class...> class Expression, class... T>
inline constexpr bool kCompilesImpl<Expression, std::void_t<Expression<T...>>, T...> = true;

// Whether `Expression<T...>` is a type.
template <template <class...> class Expression, class... T>
inline constexpr bool kCompiles = kCompilesImpl<Expression, void, T...>;

// Its arguments are tried from left to right, and a failure stops that. So a cheap question can
// keep a later one from instantiating a function of the user's that was never meant for the type.
template <class...>
struct InOrder;

// Without a reference, `const`, `volatile` or `__restrict`.
template <class T>
struct Unrestricted {
  using Type = T;
};
template <class T>
struct Unrestricted<T* __restrict> {
  using Type = T*;
};
template <class T>
using Plain = typename Unrestricted<std::remove_cv_t<std::remove_reference_t<T>>>::Type;

template <class T, class... Candidates>
inline constexpr bool kIsOneOf = (std::is_same_v<T, Candidates> || ...);

// These are taken by value, since no reference binds to a bit-field, to a packed member, or to a
// `static const int` that has no definition.
template <class T>
inline constexpr bool kIsNumber = kIsArithmetic<T> || std::is_enum_v<T>;

template <class T>
inline constexpr bool kIsCharacter =
    kIsOneOf<T, char, wchar_t, char16_t, char32_t, decltype(u8' ')>;

// The character of a pointer to characters or of an array of them.
template <class T>
using CharacterOf = std::remove_const_t<std::remove_pointer_t<std::decay_t<T>>>;

template <class T, bool = std::is_pointer_v<T> || std::is_array_v<T>>
inline constexpr bool kIsCString = false;
template <class T>
inline constexpr bool kIsCString<T, true> = kIsCharacter<CharacterOf<T>>;

template <class T>
inline constexpr bool kHasOwnWidening = false;

// A class of one or two bytes that holds a floating-point number, such as a half. A vendor's header
// specialises this for a class that may have no conversion.
template <class T, class = void>
struct SmallFloat {};
template <class T>
struct SmallFloat<T, std::enable_if_t<std::is_class_v<T> && sizeof(T) <= 2 && !kHasOwnWidening<T> &&
                                      std::is_constructible_v<float, const T&>>> {
  ENFORCE_INTERNAL_INLINE static constexpr float Widen(const T& value) {
    return static_cast<float>(value);
  }
};

// A namespace where lookup finds only these functions and the type's own.
namespace probe {

// These make a namespace's catch-all ambiguous, before its body can fail to compile.
template <class T>
void begin(const T&) = delete;  // NOLINT(readability-identifier-naming)
template <class T>
void end(const T&) = delete;  // NOLINT(readability-identifier-naming)

template <std::size_t>
void get();  // NOLINT(readability-identifier-naming): lets C++17 parse `get<0>(x)`.

struct Ignore {
  template <class T>
  void operator()(const T& /*value*/) const {}
};

template <class T>
using String = InOrder<typename T::traits_type, decltype(std::declval<const T&>().size()),
                       std::enable_if_t<kIsCString<decltype(std::declval<const T&>().data())>>>;
template <class T>
using SmartPointer = std::enable_if_t<
    std::is_same_v<typename T::element_type*, decltype(std::declval<const T&>().get())>>;
template <class T>
using Optional = InOrder<decltype(std::declval<const T&>().has_value()),
                         std::enable_if_t<!std::is_void_v<decltype(*std::declval<const T&>())>>>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFORCE_INTERNAL_BOUND(Bound, bound, offset)                             \
  template <class T, std::size_t kSize>                                          \
  const T* Bound(const T(&array)[kSize], int /*preferred*/ = 0) {                \
    return array + (offset);                                                     \
  }                                                                              \
  template <class T>                                                             \
  auto Bound(const T& range, int /*preferred*/ = 0) -> decltype(range.bound()) { \
    return range.bound();                                                        \
  }                                                                              \
  template <class T, class... Otherwise>                                         \
  auto Bound(const T& range, Otherwise...) -> decltype(bound(range)) {           \
    return bound(range);                                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)
ENFORCE_INTERNAL_BOUND(Begin, begin, 0)
ENFORCE_INTERNAL_BOUND(End, end, kSize)
#undef ENFORCE_INTERNAL_BOUND

// One that is its own iterator, as a directory's is, would be used up by printing.
template <class T, class Iterator = decltype(Begin(std::declval<const T&>()))>
using RangeOf = InOrder<std::enable_if_t<!std::is_same_v<Plain<Iterator>, T>>,
                        decltype(std::declval<Iterator>() != End(std::declval<const T&>())),
                        decltype(*std::declval<Iterator>())>;
template <class T>
using Range = RangeOf<T>;
template <class T>
using Exception = std::enable_if_t<std::is_convertible_v<const T*, const std::exception*>>;
template <class T>
using Duration =
    InOrder<typename T::period, decltype(std::declval<const T&>().count() * T::period::den)>;
template <class T>
using TimePoint = Duration<decltype(std::declval<const T&>().time_since_epoch())>;
template <class T>
using CalendarTime = decltype(&T::clock::to_time_t);
template <class T>
using Bools = std::enable_if_t<std::is_same_v<typename T::value_type, bool>>;
template <class T>
using Sized = decltype(static_cast<std::size_t>(std::declval<const T&>().size()));
template <class T>
using Tuple = decltype(std::tuple_size<T>::value);
template <class T>
using Variant = InOrder<decltype(std::declval<const T&>().valueless_by_exception()),
                        decltype(visit(Ignore(), std::declval<const T&>()))>;
template <class T>
using Sizeable = decltype(sizeof(T));

// Converts to a number, as atomics and half-precision floats do.
template <class T>
using Number = InOrder<std::enable_if_t<std::is_convertible_v<const T&, long double>>,
                       std::enable_if_t<kIsArithmetic<decltype(+std::declval<const T&>())>>>;

template <class T>
using Widenable = decltype(SmallFloat<T>::Widen(std::declval<const T&>()));

// Our headers declare this for their own types and for vendors', as the last resort.
template <class T>
using Known = decltype(PrintKnownType(std::declval<Printer&>(), std::declval<const T&>()));

template <std::size_t kIndex, class T>
decltype(auto) Get(const T& tuple) {
  return get<kIndex>(tuple);
}

}  // namespace probe
}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_FORMAT_TRAITS_H_
