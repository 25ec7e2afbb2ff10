// Decides from a value's type how it prints.

#ifndef ENFORCE_INTERNAL_FORMAT_PRINT_H_
#define ENFORCE_INTERNAL_FORMAT_PRINT_H_

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enforce/internal/format/arg.h"  // IWYU pragma: export
#include "enforce/internal/format/printer.h"
#include "enforce/internal/format/style.h"
#include "enforce/internal/format/traits.h"
#include "enforce/internal/platform/attributes.h"

#ifdef FMT_VERSION
#include "enforce/fmt.h"
#endif

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

template <class T>
void PrintRange(Printer& out, const T& range) {
  std::size_t size = std::is_array_v<T> ? std::extent_v<T> : Printer::kUnknownSize;
  if constexpr (kCompiles<probe::Sized, T>) size = static_cast<std::size_t>(range.size());
  out.Append("[");
  std::size_t index = 0;
  const auto last = probe::End(range);
  for (auto it = probe::Begin(range); it != last && out.StartElement(index++, size); ++it) {
    if constexpr (kCompiles<probe::Bools, T>) {
      out.AppendElement(static_cast<bool>(*it));  // It may be a proxy.
    } else {
      out.AppendElement(*it);
    }
  }
  out.Append("]");
}

template <class T, std::size_t... kIndex>
void PrintTuple(Printer& out, const T& tuple, std::index_sequence<kIndex...> /*indices*/) {
  out.Append("(");
  ((out.Append(kIndex == 0 ? "" : ", "), out.AppendElement(probe::Get<kIndex>(tuple))), ...);
  out.Append(")");
}

template <class Duration>
long double SecondsOf(const Duration& duration) {
  return static_cast<long double>(duration.count()) * Duration::period::num / Duration::period::den;
}

template <class T>
ENFORCE_INTERNAL_SHARED void PrintObject(Printer& out, Word word) {
  [[maybe_unused]] const T& value = Restore<T>(word);
  if constexpr (kStyleOf<T> == Style::kStringify) {
    AbslStringify(out, value);
  } else if constexpr (kStyleOf<T> == Style::kFmt) {  // NOLINT(bugprone-branch-clone)
    PrintWithFmt(out, value);
  } else if constexpr (kStyleOf<T> == Style::kStdFormat) {  // NOLINT(bugprone-branch-clone)
    out.Append(format(std::string_view("{}"), value));
  } else if constexpr (kCompiles<probe::Exception, T>) {
    out.Append(value.what());
  } else if constexpr (kCompiles<probe::Duration, T>) {
    out.AppendDuration(SecondsOf(value));
  } else if constexpr (kCompiles<probe::TimePoint, T>) {
    out.AppendTime(SecondsOf(value.time_since_epoch()), kCompiles<probe::CalendarTime, T>);
  } else if constexpr (kCompiles<probe::Optional, T>) {
    value.has_value() ? out.AppendElement(*value) : out.Append("nullopt");
  } else if constexpr (kCompiles<probe::Variant, T>) {
    if (value.valueless_by_exception()) return out.Append("<valueless variant>");
    visit([&](const auto& alternative) { out.AppendElement(alternative); }, value);
  } else if constexpr (kCompiles<probe::Range, T>) {
    PrintRange(out, value);
  } else if constexpr (kCompiles<probe::Tuple, T>) {
    PrintTuple(out, value, std::make_index_sequence<std::tuple_size<T>::value>());
  } else if constexpr (kCompiles<probe::FmtPrintable, T>) {
    PrintWithFmt(out, value);
  } else if constexpr (kCompiles<probe::StdFormatters, T, T>) {
    out.Append(format(std::string_view("{}"), value));
  } else if constexpr (kIsArithmetic<T> && !kIsInteger<T>) {
    out.AppendElement(static_cast<long double>(value));
  } else if constexpr (kCompiles<probe::Number, T>) {
    out.AppendElement(+value);
  } else if constexpr (kCompiles<probe::Widenable, T>) {
    out.AppendElement(SmallFloat<T>::Widen(value));
  } else if constexpr (kCompiles<probe::Known, T>) {
    PrintKnownType(out, value);
  } else if constexpr (kCompiles<probe::Sizeable, T>) {
    out.AppendUnprintable(sizeof(T));
  } else {
    out.AppendUnprintable(0);
  }
}

namespace probe {

template <class T>
ENFORCE_INTERNAL_SHARED void StreamObject(std::ostream& out, Word word) {
  operator<<(out, Restore<T>(word));
}

}  // namespace probe

template <class T>
ENFORCE_INTERNAL_SHARED Contents StringContents(Word word) {
  const T& text = Restore<T>(word);
  return {text.data(), static_cast<std::size_t>(text.size())};
}

template <class T>
ENFORCE_INTERNAL_SHARED Contents PointerContents(Word word) {
  return {reinterpret_cast<const void*>(Arg(Restore<T>(word).get()).word), 0};
}

template <class T>
inline constexpr ArgKind kKindOfNumber =
    std::is_same_v<T, bool>       ? ArgKind::kBool
    : kIsCharacter<T>             ? ArgKind::kChar
    : std::is_same_v<T, Int128>   ? ArgKind::kInt128
    : std::is_same_v<T, Uint128>  ? ArgKind::kUint128
    : kIsInteger<T>               ? (std::is_signed_v<T> ? ArgKind::kSigned : ArgKind::kUnsigned)
    : sizeof(T) <= sizeof(float)  ? ArgKind::kFloat
    : sizeof(T) == sizeof(double) ? ArgKind::kDouble
                                  : ArgKind::kLongDouble;

template <class T>
constexpr ArgType MakeOwnArgType() {
  if constexpr (kStyleOf<T> == Style::kStream) {
    return {ArgKind::kStreamable, 0, true, 0, &probe::StreamObject<T>};
  } else {
    constexpr bool kStreams = kCompiles<probe::Streamable, T> || kCompiles<probe::String, T> ||
                              std::is_convertible_v<T, long double>;
    return {ArgKind::kObject, 0, kStreams, 0, &PrintObject<T>};
  }
}

template <class T>
ENFORCE_INTERNAL_SHARED StyledString OpenStyledString(Word word) {
  return {StringContents<T>(word), MakeOwnArgType<T>()};
}

template <class T>
constexpr ArgType MakeArgType() {
  if constexpr (kIsArithmetic<T>) {
    // The library knows no wide floating point but `long double`.
    if constexpr (sizeof(T) > sizeof(Word) && !kIsOneOf<T, Int128, Uint128, long double>) {
      return {ArgKind::kObject, 0, false, 0, &PrintObject<T>};
    } else {
      return {kKindOfNumber<T>, sizeof(T)};
    }
  } else if constexpr (kIsCString<T>) {
    constexpr std::size_t kExtent = std::extent_v<T> <= UINT32_MAX ? std::extent_v<T> : 0;
    return {ArgKind::kCString, sizeof(CharacterOf<T>), true, kExtent};
  } else if constexpr (std::is_pointer_v<T> || std::is_function_v<T>) {
    return {std::is_convertible_v<T&, StreamManipulator*>   ? ArgKind::kStreamManipulator
            : std::is_convertible_v<T&, FormatManipulator*> ? ArgKind::kFormatManipulator
                                                            : ArgKind::kPointer};
  } else if constexpr (std::is_null_pointer_v<T>) {
    return {ArgKind::kNull};
  } else if constexpr (kCompiles<probe::String, T>) {
    constexpr std::size_t kSize = sizeof(*std::declval<const T&>().data());
    if constexpr (kStyleOf<T> == Style::kOurs) {
      return {ArgKind::kString, kSize, true, 0, &StringContents<T>};
    } else {
      return {ArgKind::kStyledString, kSize, true, 0, &OpenStyledString<T>};
    }
  } else if constexpr (kStyleOf<T> == Style::kOurs && kCompiles<probe::SmartPointer, T>) {
    return {ArgKind::kSmartPointer, 0, kCompiles<probe::Streamable, T>, 0, &PointerContents<T>};
  } else if constexpr (kStyleOf<T> == Style::kOurs && std::is_enum_v<T>) {
    using Number = std::underlying_type_t<T>;
    constexpr ArgKind kSmall = std::is_signed_v<Number> ? ArgKind::kSigned : ArgKind::kUnsigned;
    if constexpr (kCompiles<probe::Known, T>) {
      return {ArgKind::kNamedNumber, sizeof(T), false, 0, &PrintObject<T>};
    } else {
      return {sizeof(T) > sizeof(Word) ? kKindOfNumber<Number> : kSmall, sizeof(T),
              std::is_convertible_v<T, long double>};
    }
  } else {
    return MakeOwnArgType<T>();
  }
}

// A whole message, or a part of a streamed one. All literals share one constructor, as they would
// not as arrays.
struct Part : Arg {
  using Arg::Arg;
  // NOLINTBEGIN(*-explicit-*)
  ENFORCE_INTERNAL_INLINE Part(Arg arg) noexcept : Arg(arg) {}
  ENFORCE_INTERNAL_INLINE Part(const char* text) noexcept : Arg(text) {}
  ENFORCE_INTERNAL_INLINE Part(StreamManipulator& manipulator) noexcept : Arg(&manipulator) {}
  // NOLINTEND(*-explicit-*)
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_FORMAT_PRINT_H_
