// Tells kinds of type apart, without including the headers that define them.

#ifndef ENFORCE_INTERNAL_FORMAT_TRAITS_H_
#define ENFORCE_INTERNAL_FORMAT_TRAITS_H_

#include <cstddef>
#include <exception>
#include <iosfwd>
#include <string_view>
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

using std::begin;
using std::end;
template <std::size_t>
void get();  // NOLINT(readability-identifier-naming): lets C++17 parse `get<0>(x)`.

// These outrank the standard's, which would print a one-byte enum as a character.
void operator<<(std::ostream&, char) = delete;
void operator<<(std::ostream&, signed char) = delete;
void operator<<(std::ostream&, unsigned char) = delete;

struct Ignore {
  template <class T>
  void operator()(const T& /*value*/) const {}
};

// Converts to `std::format_args` if there is a `std::formatter<T>`. So <format> may come later.
template <class T>
struct FormatArgs {
  template <template <class> class Args, class Context,
            class = decltype(typename Context::template formatter_type<T>())>
  operator Args<Context>() const;  // NOLINT(*-explicit-*)
};

// The call syntax leaves the stream's members out, so <ostream> is not needed.
template <class T>
using Streamable = decltype(operator<<(std::declval<std::ostream&>(), std::declval<const T&>()));
template <class T>
using Stringifiable = decltype(AbslStringify(std::declval<Printer&>(), std::declval<const T&>()));
template <class T>
using FmtFormattable = decltype(PrintWithFmt(std::declval<Printer&>(), std::declval<const T&>()));
template <class T>
using StdFormattable = decltype(vformat(std::string_view(), FormatArgs<T>()));
template <class T>
using String = std::enable_if_t<
    kIsCString<decltype(std::declval<const T&>().data())>,
    std::void_t<decltype(std::declval<const T&>().size()), typename T::traits_type>>;
template <class T>
using SmartPointer = std::enable_if_t<
    std::is_same_v<decltype(std::declval<const T&>().get()), typename T::element_type*>>;
template <class T>
using Optional = std::enable_if_t<
    !std::is_void_v<decltype(std::declval<const T&>().has_value(), *std::declval<const T&>())>>;
// One that is its own iterator, as a directory's is, would be used up by printing.
template <class T>
using Range =
    std::enable_if_t<!std::is_same_v<decltype(begin(std::declval<const T&>())), T>,
                     decltype(begin(std::declval<const T&>()) != end(std::declval<const T&>()),
                              *begin(std::declval<const T&>()))>;
template <class T>
using Exception = std::enable_if_t<std::is_convertible_v<const T*, const std::exception*>>;
template <class T>
using Duration = decltype(std::declval<const T&>().count() * T::period::den);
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
using Variant = decltype(std::declval<const T&>().valueless_by_exception(),
                         visit(Ignore(), std::declval<const T&>()));
template <class T>
using Sizeable = decltype(sizeof(T));

// Converts to a number, as atomics and half-precision floats do.
template <class T>
using Number = std::enable_if_t<kIsArithmetic<decltype(+std::declval<const T&>())>>;

template <class T>
using Widenable = decltype(SmallFloat<T>::Widen(std::declval<const T&>()));

// A vendor's header may declare this for a class of its own, as the last resort.
template <class T>
using VendorPrintable =
    decltype(PrintVendorType(std::declval<Printer&>(), std::declval<const T&>()));

template <class T>
auto Begin(const T& range) {
  return begin(range);
}

template <class T>
auto End(const T& range) {
  return end(range);
}

template <std::size_t kIndex, class T>
decltype(auto) Get(const T& tuple) {
  return get<kIndex>(tuple);
}

}  // namespace probe
}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_FORMAT_TRAITS_H_
