// Where two long ranges first differ. Their printed values may have been cut before that.

#ifndef ENFORCE_INTERNAL_CORE_DIFFERENCE_H_
#define ENFORCE_INTERNAL_CORE_DIFFERENCE_H_

#include <cstddef>
#include <type_traits>
#include <utility>

#include "enforce/internal/format/print.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Other elements may declare an `==` that does not compile. Unordered containers have a `hasher`,
// and are equal in any order. A range that prints in its own way may be hiding its elements.
template <class T>
using Hashed = typename T::hasher;
template <class T>
using SimpleRange =
    InOrder<std::enable_if_t<std::is_scalar_v<typename T::value_type> ||
                             kCompiles<probe::String, typename T::value_type>>,
            std::enable_if_t<!kCompiles<probe::String, T> && !kCompiles<Hashed, T>>,
            std::enable_if_t<kStyleOf<T> == Style::kOurs>, probe::Range<T>, probe::Sized<T>>;

template <class L, class R>
using ComparableRanges = std::void_t<SimpleRange<L>, SimpleRange<R>,
                                     decltype(std::declval<const typename L::value_type&>() ==
                                              std::declval<const typename R::value_type&>())>;

// The elements may be of different signs, or floating point.
ENFORCE_INTERNAL_BEGIN_MIXED_NUMBERS

// Prints nothing if they do not differ, or are short enough to compare by eye.
template <class L, class R>
ENFORCE_INTERNAL_SHARED void PrintRangeDifference(Printer& out, Word lhs_word, Word rhs_word) {
  constexpr std::size_t kShort = 8;
  const L& lhs = Restore<L>(lhs_word);
  const R& rhs = Restore<R>(rhs_word);
  if (static_cast<std::size_t>(lhs.size()) <= kShort &&
      static_cast<std::size_t>(rhs.size()) <= kShort)
    return;
  auto left = probe::Begin(lhs);
  auto right = probe::Begin(rhs);
  std::size_t index = 0;
  for (; left != probe::End(lhs) && right != probe::End(rhs) && *left == *right; ++left, ++right) {
    ++index;
  }
  if (left == probe::End(lhs) && right == probe::End(rhs)) return;
  out.Append("element ");
  out.AppendElement(index);
  out.Append(": ");
  left == probe::End(lhs) ? out.Append("the end") : out.AppendElement(*left);
  out.Append(" and ");
  right == probe::End(rhs) ? out.Append("the end") : out.AppendElement(*right);
}

ENFORCE_INTERNAL_END_MIXED_NUMBERS

using PrintDifference = void (*)(Printer& out, Word lhs, Word rhs);

template <class L, class R, class = void>
inline constexpr PrintDifference kPrintDifference = nullptr;
template <class L, class R>
inline constexpr PrintDifference kPrintDifference<L, R, ComparableRanges<L, R>> =
    &PrintRangeDifference<L, R>;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_DIFFERENCE_H_
