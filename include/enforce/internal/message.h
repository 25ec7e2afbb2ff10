// A message that has not been formatted yet: its class, its format and its arguments, in a few
// words that travel in registers. It borrows from the expression that made it.

#ifndef ENFORCE_INTERNAL_MESSAGE_H_
#define ENFORCE_INTERNAL_MESSAGE_H_

#include <cstddef>
#include <exception>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enforce/code.h"
#include "enforce/error.h"
#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/format_string.h"
#include "enforce/internal/print.h"

namespace enforce::internal {

// ---- How an argument travels. Taking a scalar's address would keep it in memory on the path that
// passes, too, so scalars go by value.

template <class T>
class Borrowed {
 public:
  ENFORCE_INTERNAL_INLINE constexpr Borrowed(const T& value)  // NOLINT(*-explicit-*)
      : value_(__builtin_addressof(value)) {}

  ENFORCE_INTERNAL_INLINE friend void Erase(const Borrowed& self, Arg& arg) {
    Erase(*self.value_, arg);
  }

 private:
  const T* value_;
};

// An array need not end in a NUL, and one type serves all lengths.
class CharArray {
 public:
  template <std::size_t kSize>
  ENFORCE_INTERNAL_INLINE constexpr CharArray(const char (&chars)[kSize])  // NOLINT(*-explicit-*)
      : chars_(chars), size_(kSize) {}

  ENFORCE_INTERNAL_INLINE friend void Erase(const CharArray& self, Arg& arg) {
    Erase(self.chars_, arg);
    arg.size = self.size_;
  }

 private:
  const char* chars_;
  std::size_t size_;
};

template <class T>
using Part = std::conditional_t<
    std::is_scalar_v<T> || std::is_same_v<T, std::string_view>, std::remove_cv_t<T>,
    std::conditional_t<kIsCharArray<T> && std::extent_v<T> != 0, CharArray, Borrowed<T>>>;

// A message of one value, which is most often a literal.
template <class T>
using LonePart = std::conditional_t<kIsCharArray<T>, const char*, Part<T>>;

template <std::size_t kIndex, class T>
struct Slot {
  T part;
};

// A tuple that a function takes apart by deducing its template arguments.
template <class Indices, class... Parts>
struct Pack;
template <std::size_t... kIndex, class... Parts>
struct Pack<std::index_sequence<kIndex...>, Parts...> : Slot<kIndex, Parts>... {};

// ---- What a message raises. A kind adds what it knows to the failure, and throws the result.

// Whatever the macro raises by default.
struct DefaultKind {
  ENFORCE_INTERNAL_INLINE static void Classify(Failure& /*failure*/) {}
  ENFORCE_INTERNAL_INLINE static void Throw(ErrorState error) { ThrowError(error); }
};

template <Code kCode>
struct CategoryKind : DefaultKind {
  ENFORCE_INTERNAL_INLINE static void Classify(Failure& failure) { failure.SetCode(kCode); }
};

struct RuntimeKind : DefaultKind {
  constexpr explicit RuntimeKind(Code runtime_code) : code(runtime_code) {}

  ENFORCE_INTERNAL_INLINE void Classify(Failure& failure) const { failure.SetCode(code); }

  Code code;
};

template <class Class>
struct ClassKind : CategoryKind<Class::kCode> {
  static_assert(std::is_constructible_v<Class, ErrorState>,
                "errors::Of<T> needs T to inherit its base's constructors: `using Base::Base;`");

  [[noreturn]] ENFORCE_INTERNAL_INLINE static void Throw(ErrorState error) { throw Class(error); }
};

template <class Kind>
struct CausedKind : Kind {
  ENFORCE_INTERNAL_INLINE void Classify(Failure& failure) const {
    Kind::Classify(failure);
    failure.cause = cause;
  }

  const std::exception_ptr* cause;
};

// One part is printed verbatim. With more, the first is the format.
template <class Kind, class... Parts>
struct [[nodiscard]] Message : Kind, Pack<std::index_sequence_for<Parts...>, Parts...> {
  using Slots = Pack<std::index_sequence_for<Parts...>, Parts...>;

  ENFORCE_INTERNAL_INLINE constexpr Message(Parts... parts)  // NOLINT(*-explicit-*)
      : Kind(), Slots{{parts}...} {}
  ENFORCE_INTERNAL_INLINE constexpr Message(Kind kind, Slots slots) : Kind(kind), Slots(slots) {}

  // Makes `exception` the error's `cause()`.
  ENFORCE_INTERNAL_INLINE constexpr Message<CausedKind<Kind>, Parts...> CausedBy(
      const std::exception_ptr& exception ENFORCE_INTERNAL_BORROWED) && {
    return {CausedKind<Kind>{*this, &exception}, *this};
  }
};

// An exception, or Paddle's `ErrorSummary`. As a message it would give its text and lose its class.
template <class T>
using HasErrorMessage =
    decltype(std::declval<const T&>().error_message(), std::declval<const T&>().to_string());
template <class T>
inline constexpr bool kHasOwnClass =
    kCompiles<probe::Exception, T> || kCompiles<HasErrorMessage, T>;
template <class T>
struct ClassWouldBeLost {
  static_assert(sizeof(T) == 0,
                "the class would be lost: use a factory from ::enforce::errors, not an exception "
                "or one of Paddle's");
};

// The macros write `Message{MSG,}`: braces allow the comma, and these guides cover MSG's forms.
template <class Kind, class... Parts>
Message(Message<Kind, Parts...>&&) -> Message<Kind, Parts...>;
Message()->Message<DefaultKind>;
template <class T>
Message(const T&)
    -> Message<std::conditional_t<kHasOwnClass<T>, ClassWouldBeLost<T>, DefaultKind>, LonePart<T>>;
template <class Format, class First, class... Rest>
Message(const Format&, const First&, const Rest&...)
    -> Message<DefaultKind, FormatFor<Format, 1 + sizeof...(Rest)>, Part<First>, Part<Rest>...>;

// A message in a variable may have outlived its arguments.
template <class Stored>
struct StoredMessage {
  static_assert(sizeof(Stored) == 0,
                "write errors::X(...) inside the macro; it borrows its arguments and cannot be "
                "stored. To choose the class at run time, use errors::WithCode(code, ...)");
};
template <class Kind, class... Parts>
Message(const Message<Kind, Parts...>&)
    -> Message<StoredMessage<Message<Kind, Parts...>>, Parts...>;

template <class T>
using NotDeduced = std::enable_if_t<true, T>;

// What `errors::InvalidArgument` and its kin are. `Choice` is what the caller passes to make a
// `Kind`.
template <class Kind, class... Choice>
struct Factory {
  template <class Format, class... Args>
  using Formatted = Message<Kind, Format, Part<Args>...>;

  ENFORCE_INTERNAL_INLINE constexpr Message<Kind> operator()(Choice... choice) const {
    return Make<>(choice...);
  }

  template <class T>
  ENFORCE_INTERNAL_INLINE constexpr Message<Kind, LonePart<T>> operator()(Choice... choice,
                                                                          const T& text) const {
    return Make<LonePart<T>>(choice..., text);
  }

  template <class First, class... Rest>
  ENFORCE_INTERNAL_INLINE constexpr Formatted<FormatPointer<1 + sizeof...(Rest)>, First, Rest...>
  operator()(Choice... choice, NotDeduced<FormatPointer<1 + sizeof...(Rest)>> format,
             const First& first, const Rest&... rest) const {
    return Make<decltype(format), Part<First>, Part<Rest>...>(choice..., format, first, rest...);
  }

  template <class First, class... Rest>
  ENFORCE_INTERNAL_INLINE constexpr Formatted<FormatView<1 + sizeof...(Rest)>, First, Rest...>
  operator()(Choice... choice, NotDeduced<FormatView<1 + sizeof...(Rest)>> format,
             const First& first, const Rest&... rest) const {
    return Make<decltype(format), Part<First>, Part<Rest>...>(choice..., format, first, rest...);
  }

 private:
  template <class... Parts>
  ENFORCE_INTERNAL_INLINE static constexpr Message<Kind, Parts...> Make(
      Choice... choice, NotDeduced<Parts>... parts) {
    return {Kind(choice...), {{parts}...}};
  }
};

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_MESSAGE_H_
