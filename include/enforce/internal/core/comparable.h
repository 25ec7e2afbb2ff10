// What a check compares in place of an operand, where the language's own rule would mislead.

#ifndef ENFORCE_INTERNAL_CORE_COMPARABLE_H_
#define ENFORCE_INTERNAL_CORE_COMPARABLE_H_

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "enforce/internal/format/arg.h"
#include "enforce/internal/format/traits.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// How integers of mixed sign compare.
enum class Signs : bool { kAsTheLanguage, kByValue };

// The type in which the language compares two numbers.
template <class T, class U>
using CommonNumber = decltype(+T() + +U());

template <class T>
inline constexpr bool kIsUnscopedEnum = std::is_enum_v<T> && std::is_convertible_v<T, int>;

template <class T>
inline constexpr bool kIsIntegerLike = kIsInteger<T> || kIsUnscopedEnum<T>;

template <class T>
inline constexpr bool kIsSigned = T(-1) < T(0);

// An integer that is compared as a `Common`. A negative one stays below all
// others, even if `Common` is unsigned.
template <class Common>
class Integer {
 public:
  template <class T, std::enable_if_t<kIsNumber<T>, int> = 0>
  // NOLINTNEXTLINE(*-explicit-*)
  ENFORCE_INTERNAL_HOST_DEVICE ENFORCE_INTERNAL_INLINE constexpr Integer(T number)
      : value_(static_cast<Common>(number)) {
    if constexpr (!kIsSigned<Common> && kIsSigned<decltype(+number)>) {
      below_zero_ = +number < 0;
    }
  }

#define ENFORCE_INTERNAL_OPERATOR(op)                                                              \
  ENFORCE_INTERNAL_HOST_DEVICE ENFORCE_INTERNAL_ALWAYS_INLINE friend constexpr bool operator op(   \
      Integer a, Integer b) {                                                                      \
    return a.below_zero_ != b.below_zero_ ? b.below_zero_ op a.below_zero_ : a.value_ op b.value_; \
  }
  ENFORCE_INTERNAL_OPERATOR(==)
  ENFORCE_INTERNAL_OPERATOR(!=)
  ENFORCE_INTERNAL_OPERATOR(<)
  ENFORCE_INTERNAL_OPERATOR(<=)
  ENFORCE_INTERNAL_OPERATOR(>)
  ENFORCE_INTERNAL_OPERATOR(>=)
#undef ENFORCE_INTERNAL_OPERATOR

 private:
  Common value_;
  bool below_zero_ = false;
};

// A string that is compared by content. A null pointer is less than any text, and an array need not
// end in a NUL. One type serves literals of all lengths.
template <class Char>
class Characters {
 public:
  using traits_type = std::char_traits<Char>;

  Characters() = default;

  // A pointer is taken by value, since it may be a packed member.
  // NOLINTBEGIN(*-explicit-*)
  template <class T, std::enable_if_t<kIsCString<T>, int> = 0>
  ENFORCE_INTERNAL_INLINE constexpr Characters(T text) noexcept
      : data_(text), size_(text == nullptr ? Contents::kNull : traits_type::length(text)) {}
  template <std::size_t kSize>
  ENFORCE_INTERNAL_INLINE constexpr Characters(const Char (&text)[kSize]) noexcept
      : data_(text), size_(Length(text, kSize)) {}
  template <class T, class = probe::String<T>>
  ENFORCE_INTERNAL_INLINE constexpr Characters(const T& text) noexcept
      : data_(text.data()), size_(text.size()) {}
  // NOLINTEND(*-explicit-*)

  ENFORCE_INTERNAL_INLINE constexpr const Char* data() const { return data_; }
  ENFORCE_INTERNAL_INLINE constexpr std::size_t size() const { return size_; }
  ENFORCE_INTERNAL_INLINE constexpr explicit operator const Char*() const { return data_; }

  friend constexpr bool operator==(Characters a, Characters b) noexcept {
    return a.size_ == b.size_ &&
           (a.size_ == Contents::kNull || traits_type::compare(a.data_, b.data_, a.size_) == 0);
  }
  friend constexpr bool operator!=(Characters a, Characters b) noexcept { return !(a == b); }
  friend constexpr bool operator<(Characters a, Characters b) noexcept {
    using View = std::basic_string_view<Char>;
    return b.size_ != Contents::kNull &&
           (a.size_ == Contents::kNull || View(a.data_, a.size_) < View(b.data_, b.size_));
  }
  friend constexpr bool operator>(Characters a, Characters b) noexcept { return b < a; }
  friend constexpr bool operator<=(Characters a, Characters b) noexcept { return !(b < a); }
  friend constexpr bool operator>=(Characters a, Characters b) noexcept { return !(a < b); }

 private:
  ENFORCE_INTERNAL_INLINE static constexpr std::size_t Length(const Char* text, std::size_t limit) {
    if (text[limit - 1] == Char()) return traits_type::length(text);
    const Char* const end = traits_type::find(text, limit, Char());
    return end != nullptr ? static_cast<std::size_t>(end - text) : limit;
  }

  const Char* data_;
  std::size_t size_;
};

// Compares as a `Fallback`, unless the check can see an operator that someone wrote for a `T`. That
// one takes the other operand as it is, and so is the better match.
template <class T, class Fallback>
class StandIn {
 public:
  template <class Operand>
  ENFORCE_INTERNAL_INLINE constexpr explicit StandIn(const Operand& operand)
      : original_(operand), fallback_(operand) {}

  // NOLINTBEGIN(*-explicit-*)
  ENFORCE_INTERNAL_INLINE constexpr operator Fallback() const { return fallback_; }

  // A template, so that the built-in operators do not take it.
  template <class Same,
            std::enable_if_t<std::is_same_v<Same, T> && !std::is_pointer_v<Same>, int> = 0>
  ENFORCE_INTERNAL_INLINE constexpr operator Same() const {
    return original_;
  }
  template <class Char, std::enable_if_t<std::is_same_v<const Char*, T>, int> = 0>
  ENFORCE_INTERNAL_INLINE constexpr operator const Char*() const {
    return original_;
  }
  // NOLINTEND(*-explicit-*)

 private:
  T original_;
  Fallback fallback_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_COMPARABLE_H_
