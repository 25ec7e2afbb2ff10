// Whether a type has a way of its own to print. That wins over all that the type derives from or
// converts to, since it may be there to hide a secret.
//
// C++ cannot ask which function a call would find. So each question here puts a deleted rival
// beside the call, which loses only to the function that is asked about.

#ifndef ENFORCE_INTERNAL_FORMAT_STYLE_H_
#define ENFORCE_INTERNAL_FORMAT_STYLE_H_

#include <iosfwd>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enforce/internal/format/traits.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/type_name.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace probe {

// These outrank the standard's, which would print a one-byte enum as a character.
void operator<<(std::ostream&, char) = delete;
void operator<<(std::ostream&, signed char) = delete;
void operator<<(std::ostream&, unsigned char) = delete;

// These tie with the standard's, which are no class's own.
template <class Char, class Traits, class Allocator>
void operator<<(std::basic_ostream<Char, Traits>&,
                const std::basic_string<Char, Traits, Allocator>&) = delete;
template <class Char, class Traits>
void operator<<(std::basic_ostream<Char, Traits>&, std::basic_string_view<Char, Traits>) = delete;

// The call syntax leaves the stream's members out, so <ostream> is not needed.
template <class T>
using Streamable = decltype(operator<<(std::declval<std::ostream&>(), std::declval<const T&>()));
template <class T>
using Stringifiable = decltype(AbslStringify(std::declval<Printer&>(), std::declval<const T&>()));

// Written for this very type, and not for a base.
namespace exact {

template <class Stream, class T>
void operator<<(Stream&, const T&) = delete;
template <class Sink, class T>
void AbslStringify(Sink&, const T&) = delete;

template <class T>
using Streamable = decltype(operator<<(std::declval<std::ostream&>(), std::declval<const T&>()));
template <class T>
using Stringifiable = decltype(AbslStringify(std::declval<Printer&>(), std::declval<const T&>()));

}  // namespace exact

// Not like the operator of the standard's smart pointers, which reads a `char*` as text.
namespace pointer {

template <template <class...> class Pointer, class... Parameters>
#ifdef __cpp_concepts
  requires true  // Clang 14 prefers any constrained one, as `unique_ptr`'s is.
#endif
void operator<<(std::ostream&, const Pointer<Parameters...>&) = delete;

template <class T>
using Streamable = decltype(operator<<(std::declval<std::ostream&>(), std::declval<const T&>()));

}  // namespace pointer

// Stands for two types in a call, without bringing in the functions of their namespaces.
template <class T, class U>
struct Named {
  struct Type {
    using First = T;
    using Second = U;

    // To `std::format_args`, which has the formatters. So <format> may come later.
    template <
        template <class> class Args, class Context,
        class = std::enable_if_t<sizeof(decltype(typename Context::template formatter_type<T>())) ==
                                 sizeof(decltype(typename Context::template formatter_type<U>()))>>
    operator Args<Context>() const;  // NOLINT(*-explicit-*)
  };
};

// Both types have a formatter, of the same size.
template <class T, class U>
using FmtFormatters =
    decltype(HaveFmtFormatters(std::declval<Printer&>(), typename Named<T, U>::Type()));

#if __cplusplus > 202002L
// The standard's formatter for ranges calls a namespace's catch-all `begin`, whose body may not
// compile. Each of these ties with one.
namespace tie {

// NOLINTBEGIN(readability-identifier-naming)
template <class T>
void begin(T&&);
template <class T>
void begin(T&);
template <class T>
void begin(const T&);
// NOLINTEND(readability-identifier-naming)

template <class T>
using NoCatchAll = InOrder<decltype(begin(std::declval<T>())), decltype(begin(std::declval<T&>())),
                           decltype(begin(std::declval<const T&>()))>;

}  // namespace tie

template <class T>
using SafeToAsk = std::enable_if_t<kCompiles<tie::NoCatchAll, T> || kCompiles<Range, T>>;
#else
template <class T>
using SafeToAsk = void;
#endif

template <class T, class U>
using StdFormatters =
    InOrder<SafeToAsk<T>, decltype(vformat(std::string_view(), typename Named<T, U>::Type()))>;

template <class T>
using FmtPrintable = decltype(PrintWithFmt(std::declval<Printer&>(), std::declval<const T&>()));

struct AnyRange {
  const int* begin() const;
  const int* end() const;
};
template <class T>
struct Child : T {};

}  // namespace probe

// Both libraries have formatters for all ranges and for the standard's types, which would print the
// elements with no regard for their own ways. The one for ranges is the same for a subclass.
template <template <class...> class Formatters, class T>
constexpr bool HasOwnFormatter() {
  if constexpr (!kCompiles<Formatters, T, T>) {  // NOLINT(bugprone-branch-clone)
    return false;
  } else if constexpr (NameOfType<T>().substr(0, 5) == "std::") {
    return false;
  } else if constexpr (kCompiles<probe::Range, T> && std::is_class_v<T> && !std::is_final_v<T>) {
    return !kCompiles<Formatters, probe::AnyRange, probe::AnyRange> ||
           !kCompiles<Formatters, T, probe::Child<T>>;
  } else {
    return !std::is_array_v<T>;
  }
}

enum class Style { kOurs, kStringify, kStream, kFmt, kStdFormat };

// What was written for the type itself comes before what it inherits.
template <class T>
constexpr Style StyleOf() {
  constexpr Style kFormatter = HasOwnFormatter<probe::FmtFormatters, T>()   ? Style::kFmt
                               : HasOwnFormatter<probe::StdFormatters, T>() ? Style::kStdFormat
                                                                            : Style::kOurs;
  constexpr bool kStringifies = kCompiles<probe::Stringifiable, T>;
  constexpr bool kStreams = kCompiles<probe::Streamable, T> && !std::is_array_v<T>;
  if constexpr (kStringifies + kStreams + (kFormatter != Style::kOurs) > 1) {
    if (kStringifies && kCompiles<probe::exact::Stringifiable, T>) return Style::kStringify;
    if (kStreams && kCompiles<probe::exact::Streamable, T>) return Style::kStream;
  }
  if (kFormatter != Style::kOurs) return kFormatter;
  if (kStringifies) return Style::kStringify;
  if constexpr (kStreams && kCompiles<probe::SmartPointer, T>) {
    return kCompiles<probe::pointer::Streamable, T> ? Style::kStream : Style::kOurs;
  }
  return kStreams ? Style::kStream : Style::kOurs;
}

template <class T>
inline constexpr Style kStyleOf = StyleOf<T>();

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_FORMAT_STYLE_H_
