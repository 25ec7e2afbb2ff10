// A value with its type erased, so that formatting is compiled once, in the library.

#ifndef ENFORCE_INTERNAL_FORMAT_ARG_H_
#define ENFORCE_INTERNAL_FORMAT_ARG_H_

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <type_traits>

#include "enforce/internal/format/traits.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/numbers.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A number's bits or an address. Scalars go by value: taking a variable's address would keep it in
// memory on the path that passes, too.
using Word = std::uint64_t;

// What the word of an `Arg` holds.
enum class ArgKind : std::uint8_t {
  kBool,
  kChar,      // A character of `size` bytes.
  kSigned,    // Sign-extended from `size` bytes.
  kUnsigned,  // Of `size` bytes.
  kFloat,     // A double's bits.
  kDouble,
  kNull,
  kPointer,
  kInt128,             // Its address.
  kUint128,            // Its address.
  kLongDouble,         // Its address.
  kCString,            // Null, or characters of `size` bytes, up to a NUL or `extent` of them.
  kString,             // What `contents` takes. Its characters have `size` bytes.
  kStyledString,       // What `open` takes: a string class with its own way to print.
  kSmartPointer,       // What `contents` takes.
  kStreamable,         // What `stream` takes.
  kObject,             // What `print` takes.
  kNamedNumber,        // The same, but `%d` shows the word.
  kStreamManipulator,  // A function such as `std::endl`.
  kFormatManipulator,  // A function such as `std::hex`.
};

using StreamManipulator = std::ostream&(std::ostream&);
using FormatManipulator = std::ios_base&(std::ios_base&);

struct Contents {
  static constexpr std::size_t kNull = static_cast<std::size_t>(-1);  // The count of a null string.

  const void* data;
  std::size_t count;
};

struct StyledString;

// All that the library knows of a type. There is one constant for each; see `kArgType`.
struct ArgType {
  union Function {
    constexpr Function() : print(nullptr) {}
    // NOLINTBEGIN(*-explicit-*)
    constexpr Function(Contents (*function)(Word)) : contents(function) {}
    constexpr Function(StyledString (*function)(Word)) : open(function) {}
    constexpr Function(void (*function)(std::ostream&, Word)) : stream(function) {}
    constexpr Function(void (*function)(Printer&, Word)) : print(function) {}
    // NOLINTEND(*-explicit-*)

    Contents (*contents)(Word object);
    StyledString (*open)(Word object);
    void (*stream)(std::ostream& out, Word object);
    void (*print)(Printer& out, Word object);
  };

  ArgKind kind;
  std::uint8_t size = 0;
  bool streams = true;  // Whether an `ostream` takes it.
  std::uint32_t extent = 0;
  Function function = {};
};

struct StyledString {
  Contents contents;
  ArgType own;
};

// Defined in print.h, beside the functions that it names.
template <class T>
constexpr ArgType MakeArgType();

template <class T>
ENFORCE_INTERNAL_HIDDEN_CONSTANT ENFORCE_INTERNAL_NO_DEBUG inline constexpr ArgType kArgType =
    MakeArgType<T>();

struct Arg;
struct Part;

// How a value gets into an `Arg`. Every argument of every check asks, and the name of a member is
// the cheapest question for a compiler.
struct PassedInWord {
  using InWord = int;
};
struct PassedAsCopy {
  using AsCopy = int;
};
struct PassedByAddress {
  using ByAddress = int;
};
struct PassedOtherwise {};

template <class T, bool = kIsNumber<T>>
struct Passing : std::conditional_t<sizeof(T) <= sizeof(Word), PassedInWord, PassedAsCopy> {};
template <class T>
struct Passing<T, false>
    : std::conditional_t<std::is_function_v<T>, PassedOtherwise, PassedByAddress> {};
template <class T>
struct Passing<T*, false> : PassedInWord {};
#ifndef __restrict  // Apple's headers define it as nothing.
template <class T>
struct Passing<T* __restrict, false> {};
#endif
template <class T>
struct Passing<T[], false> {};
template <class T, std::size_t kSize>
struct Passing<T[kSize], false> {};
template <>
struct Passing<std::nullptr_t> : PassedInWord {};
template <>
struct Passing<Arg> {};
template <>
struct Passing<Part> {};
template <>
struct Passing<std::string_view> : PassedAsCopy {};

// Two words that stand for a value until the end of the full expression. There is a constructor for
// each type, and no code for any combination of types.
struct Arg {
  Arg() = default;
  ENFORCE_INTERNAL_INLINE Arg(Word of_word, const ArgType* of_type) noexcept
      : word(of_word), type(of_type) {}

  // NOLINTBEGIN(*-explicit-*)
  template <class T, typename Passing<T>::InWord = 0>
  ENFORCE_INTERNAL_INLINE Arg(T scalar) noexcept : type(&kArgType<T>) {
    if constexpr (kIsInteger<T> || std::is_enum_v<T>) {
      word = static_cast<Word>(scalar);  // NOLINT(bugprone-signed-char-misuse)
    } else if constexpr (!kIsArithmetic<T>) {
      word = reinterpret_cast<std::uintptr_t>(scalar);
    } else {
      const auto real = static_cast<double>(scalar);
      ENFORCE_INTERNAL_MEMCPY(&word, &real, sizeof(word));
    }
  }

  // What needs more than a word is copied into a temporary of the caller's.
  template <class T, typename Passing<T>::AsCopy = 0>
  ENFORCE_INTERNAL_INLINE Arg(T value, T&& copy = T()) noexcept
      : word(reinterpret_cast<std::uintptr_t>(&(copy = value))), type(&kArgType<T>) {}

  template <class T, typename Passing<T>::ByAddress = 0>
  ENFORCE_INTERNAL_INLINE Arg(const T& value) noexcept
      : word(reinterpret_cast<std::uintptr_t>(ENFORCE_INTERNAL_ADDRESS_OF(value))),
        type(&kArgType<T>) {}

  template <class T, std::size_t kSize>
  ENFORCE_INTERNAL_INLINE Arg(const T (&array)[kSize]) noexcept
      : word(reinterpret_cast<std::uintptr_t>(array)), type(&kArgType<T[kSize]>) {}
  // NOLINTEND(*-explicit-*)

  Word word;
  const ArgType* type;
};

// The value that an `Arg`'s word was made from, for a class or an enum.
template <class T>
ENFORCE_INTERNAL_INLINE decltype(auto) Restore(Word word) {
  if constexpr (std::is_base_of_v<PassedInWord, Passing<T>>) {
    return static_cast<T>(word);
  } else {
    return *reinterpret_cast<const T*>(word);
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_FORMAT_ARG_H_
