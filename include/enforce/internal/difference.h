// Where two long ranges first differ. Their printed values may have been cut before that.

#ifndef ENFORCE_INTERNAL_DIFFERENCE_H_
#define ENFORCE_INTERNAL_DIFFERENCE_H_

#include <cstddef>
#include <type_traits>
#include <utility>

#include "enforce/internal/arg.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/message.h"
#include "enforce/internal/print.h"
#include "enforce/internal/relation.h"

namespace enforce::internal {

// Other elements may declare an `==` that does not compile.
template <class T>
using SimpleRange = std::enable_if_t<kCompiles<probe::Sized, T> && !kCompiles<probe::String, T> &&
                                     (std::is_scalar_v<typename T::value_type> ||
                                      kCompiles<probe::String, typename T::value_type>)>;

template <class L, class R>
void PrintRangeDifference(Printer& out, const void* lhs_object, const void* rhs_object) {
  constexpr std::size_t kShort = 8;
  const L& lhs = *static_cast<const L*>(lhs_object);
  const R& rhs = *static_cast<const R*>(rhs_object);
  if (static_cast<std::size_t>(lhs.size()) <= kShort &&
      static_cast<std::size_t>(rhs.size()) <= kShort)
    return;
  auto left = probe::Begin(lhs);
  auto right = probe::Begin(rhs);
  std::size_t index = 0;
  for (; left != probe::End(lhs) && right != probe::End(rhs) && Equal::Apply(*left, *right);
       ++left, ++right) {
    ++index;
  }
  if (left == probe::End(lhs) && right == probe::End(rhs)) return;
  out.Append("element ");
  PrintElement(out, index);
  out.Append(": ");
  left == probe::End(lhs) ? out.Append("the end") : PrintElement(out, *left);
  out.Append(" and ");
  right == probe::End(rhs) ? out.Append("the end") : PrintElement(out, *right);
}

// Unordered containers are equal in any order.
template <class T>
using Hashed = typename T::hasher;

template <class L, class R>
using Comparable =
    std::void_t<SimpleRange<L>, SimpleRange<R>, probe::Range<L>, probe::Range<R>,
                std::enable_if_t<!kCompiles<Hashed, L>>,
                Applied<Equal, const typename L::value_type&, const typename R::value_type&>>;

// By the types of the operands, as they are borrowed.
template <class Void, class... Parts>
inline constexpr PrintDifference kDifferenceOf = nullptr;
template <class L, class R>
inline constexpr PrintDifference kDifferenceOf<Comparable<L, R>, Borrowed<L>, Borrowed<R>> =
    &PrintRangeDifference<L, R>;

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_DIFFERENCE_H_
