// Decides from a value's type how it prints.

#ifndef ENFORCE_INTERNAL_PRINT_H_
#define ENFORCE_INTERNAL_PRINT_H_

#include <cstddef>
#include <cstdint>
#include <exception>
#include <iosfwd>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"

namespace enforce::internal {

template <template <class...> class Expression, class Void, class... T>
inline constexpr bool kCompilesImpl = false;
template <template <class...> class Expression, class... T>
inline constexpr bool kCompilesImpl<Expression, std::void_t<Expression<T...>>, T...> = true;

// Whether `Expression<T...>` is a type.
template <template <class...> class Expression, class... T>
inline constexpr bool kCompiles = kCompilesImpl<Expression, void, T...>;

template <class T, class... Candidates>
inline constexpr bool kIsOneOf = (std::is_same_v<T, Candidates> || ...);

// Unlike `std::is_integral`, the same with and without GNU extensions.
template <class T>
inline constexpr bool kIsInteger = std::is_integral_v<T> || kIsOneOf<T, Int128, Uint128>;

template <class T>
inline constexpr bool kIsCharArray =
    std::is_array_v<T>&& std::is_same_v<std::remove_const_t<std::remove_extent_t<T>>, char>;

template <class T>
inline constexpr bool kIsCString = kIsCharArray<T> || kIsOneOf<T, char*, const char*>;

template <class T>
inline constexpr Arg::Type kIntegerType = std::is_same_v<T, bool>   ? Arg::Type::kBool
                                          : std::is_same_v<T, char> ? Arg::Type::kChar
                                          : std::is_signed_v<T>     ? Arg::Type::kSigned
                                                                    : Arg::Type::kUnsigned;

// The expressions that tell kinds of type apart, in a namespace where lookup finds only these
// functions and the type's own.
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

// The call syntax leaves the stream's members out, so <ostream> is not needed.
template <class T>
using Streamable = decltype(operator<<(std::declval<std::ostream&>(), std::declval<const T&>()));
template <class T>
using Stringifiable = decltype(AbslStringify(std::declval<Printer&>(), std::declval<const T&>()));
template <class T>
using String = std::void_t<typename T::traits_type,
                           decltype(std::string_view(std::declval<const T&>().data(),
                                                     std::declval<const T&>().size()))>;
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
using Bools = std::enable_if_t<std::is_same_v<typename T::value_type, bool>>;
template <class T>
using Sized = decltype(static_cast<std::size_t>(std::declval<const T&>().size()));
template <class T>
using Tuple = decltype(std::tuple_size<T>::value);
template <class T>
using Variant = decltype(std::declval<const T&>().valueless_by_exception(),
                         visit(Ignore(), std::declval<const T&>()));
template <class T>
using Complete = decltype(sizeof(T));

// Converts to a number, as atomics and half-precision floats do.
template <class T>
using Number = std::enable_if_t<std::is_arithmetic_v<decltype(+std::declval<const T&>())>>;

template <class T>
void Stream(std::ostream& stream, const void* value) {
  operator<<(stream, *static_cast<const T*>(value));
}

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

template <class T>
void PrintObject(Printer& out, const void* object);

template <class T>
ENFORCE_INTERNAL_INLINE const void* AddressOf(const T& value) {
  return const_cast<const void*>(static_cast<const volatile void*>(__builtin_addressof(value)));
}

template <class T>
ENFORCE_INTERNAL_INLINE void EraseScalar(const T& value, Arg& arg) {
  using Type = Arg::Type;
  if constexpr (kIsOneOf<T, Int128, Uint128, long double>) {
    arg.type = std::is_same_v<T, Int128>    ? Type::kInt128
               : std::is_same_v<T, Uint128> ? Type::kUint128
                                            : Type::kLongDouble;
    arg.pointer = &value;
  } else if constexpr (std::is_floating_point_v<T>) {
    arg.type = sizeof(T) <= sizeof(float) ? Type::kFloat : Type::kDouble;
    arg.real = static_cast<double>(value);
  } else if constexpr (std::is_integral_v<T>) {
    arg.type = kIntegerType<T>;
    arg.bits = static_cast<std::uint64_t>(+value);
    if constexpr (std::is_signed_v<T>) arg.size = sizeof(T);
  } else if constexpr (std::is_null_pointer_v<T>) {
    arg.type = Type::kPointer;
    arg.pointer = nullptr;
  } else {
    arg.type = Type::kPointer;
    arg.pointer = const_cast<const void*>(reinterpret_cast<const volatile void*>(value));
  }
}

// Makes `arg` stand for `value`.
template <class T>
ENFORCE_INTERNAL_INLINE void Erase(const T& value, Arg& arg) {
  using Type = Arg::Type;
  using Plain = std::remove_volatile_t<T>;
  if constexpr (kIsCString<T>) {
    arg.type = Type::kCString;
    arg.pointer = value;
    arg.size = std::extent_v<T> != 0 ? std::extent_v<T> : Printer::kUnknownSize;
  } else if constexpr (std::is_function_v<T>) {
    EraseScalar(&value, arg);
  } else if constexpr (std::is_same_v<T, Plain> &&
                       (kIsInteger<T> || std::is_floating_point_v<T> || std::is_pointer_v<T> ||
                        std::is_null_pointer_v<T>)) {
    EraseScalar(value, arg);
  } else if constexpr (kCompiles<probe::String, T>) {
    arg.type = Type::kString;
    arg.pointer = value.data();
    arg.size = value.size();
  } else if constexpr (kCompiles<probe::SmartPointer, T>) {
    EraseScalar(value.get(), arg);
  } else if constexpr (!kCompiles<probe::Stringifiable, T> && kCompiles<probe::Streamable, T> &&
                       !std::is_array_v<T>) {
    arg.type = Type::kStreamable;
    arg.pointer = AddressOf(value);
    arg.stream = &probe::Stream<T>;
  } else if constexpr (!kCompiles<probe::Stringifiable, T> && std::is_enum_v<T>) {
    EraseScalar(+static_cast<std::underlying_type_t<Plain>>(value), arg);
  } else {
    arg.type = Type::kObject;
    arg.pointer = AddressOf(value);
    arg.print = &PrintObject<T>;
  }
}

template <class T>
void PrintElement(Printer& out, const T& element) {
  Arg arg;
  Erase(element, arg);
  out.AppendElement(arg);
}

template <class T>
void PrintRange(Printer& out, const T& range) {
  std::size_t size = std::is_array_v<T> ? std::extent_v<T> : Printer::kUnknownSize;
  if constexpr (kCompiles<probe::Sized, T>) size = static_cast<std::size_t>(range.size());
  out.Append("[");
  std::size_t index = 0;
  const auto last = probe::End(range);
  for (auto it = probe::Begin(range); it != last && out.StartElement(index++, size); ++it) {
    if constexpr (kCompiles<probe::Bools, T>) {
      PrintElement(out, static_cast<bool>(*it));  // It may be a proxy.
    } else {
      PrintElement(out, *it);
    }
  }
  out.Append("]");
}

template <class T, std::size_t... kIndex>
void PrintTuple(Printer& out, const T& tuple, std::index_sequence<kIndex...> /*indices*/) {
  out.Append("(");
  ((out.Append(kIndex == 0 ? "" : ", "), PrintElement(out, probe::Get<kIndex>(tuple))), ...);
  out.Append(")");
}

template <class T>
void PrintObject(Printer& out, const void* object) {
  [[maybe_unused]] const T& value = *static_cast<const T*>(object);
  if constexpr (std::is_scalar_v<T> && std::is_volatile_v<T>) {
    PrintElement(out, std::remove_volatile_t<T>{value});
  } else if constexpr (kCompiles<probe::Stringifiable, T>) {
    AbslStringify(out, value);
  } else if constexpr (kCompiles<probe::Exception, T>) {
    out.Append(value.what());
  } else if constexpr (kCompiles<probe::Duration, T>) {
    PrintElement(out, static_cast<double>(value.count()) * T::period::num / T::period::den);
    out.Append("s");
  } else if constexpr (kCompiles<probe::Optional, T>) {
    value.has_value() ? PrintElement(out, *value) : out.Append("nullopt");
  } else if constexpr (kCompiles<probe::Variant, T>) {
    if (value.valueless_by_exception()) return out.Append("<valueless variant>");
    visit([&](const auto& alternative) { PrintElement(out, alternative); }, value);
  } else if constexpr (kCompiles<probe::Range, T>) {
    PrintRange(out, value);
  } else if constexpr (kCompiles<probe::Tuple, T>) {
    PrintTuple(out, value, std::make_index_sequence<std::tuple_size<T>::value>());
  } else if constexpr (kCompiles<probe::Number, T>) {
    PrintElement(out, +value);
  } else if constexpr (kCompiles<probe::Complete, T>) {
    out.AppendUnprintable(sizeof(T));
  } else {
    out.AppendUnprintable(0);
  }
}

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_PRINT_H_
