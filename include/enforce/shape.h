// An operand that matches a tensor's dimensions.
//
//   ENFORCE_EQ(x.dims(), enforce::Shape(batch, enforce::kAny, 4));
//
//   Error: check failed (at model.cc:12)
//     Expected x.dims() == enforce::Shape(batch, enforce::kAny, 4), but received [8, 7, 3] != [8,
//     *, 4] They first differ at dimension 2: 3 and 4
//
// The other operand is any range of integers, or anything with `size()` and `[]`. Nothing is
// allocated.

#ifndef ENFORCE_SHAPE_H_
#define ENFORCE_SHAPE_H_

#include <array>
#include <cstddef>
#include <type_traits>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/core/dimensions.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// Matches a dimension of any size. A -1 matches only a -1.
inline constexpr internal::AnySize kAny;

// `Shape(2, kAny, 4)` lists its dimensions, and `Shape()` is a scalar's. `Shape(y.dims())` has
// those of another object; it refers to a variable, and keeps a temporary.
template <class Sizes>
class Shape {
 public:
  // From integers and `kAny`.
  template <class... Given, internal::IfListed<true, Given...> = 0>
  ENFORCE_INTERNAL_INLINE constexpr explicit Shape(Given... given) : sizes_{{given...}} {}

  // From another object.
  ENFORCE_INTERNAL_INLINE constexpr explicit Shape(std::enable_if_t<true, Sizes>&& sizes)
      : sizes_(static_cast<Sizes&&>(sizes)) {}

 private:
  friend class internal::DimensionReader<Shape, false>;

  Sizes sizes_;
};

// These two let `Shape(...)` do without template arguments.
template <class... Given, internal::IfListed<true, Given...> = 0>
Shape(Given...) -> Shape<std::array<internal::Dimension, sizeof...(Given)>>;
template <class Given, internal::IfListed<false, Given> = 0>
Shape(Given&&) -> Shape<Given>;

// Outside a check, `==` and `!=` give the same verdicts, if one side is a `Shape`.
template <class L, class R, internal::IfEitherIsShape<L, R> = 0>
ENFORCE_INTERNAL_INLINE bool operator==(const L& left, const R& right) {
  return internal::Dimensions<L>(left) == internal::Dimensions<R>(right);
}
template <class L, class R, internal::IfEitherIsShape<L, R> = 0>
ENFORCE_INTERNAL_INLINE bool operator!=(const L& left, const R& right) {
  return internal::Dimensions<L>(left) != internal::Dimensions<R>(right);
}

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SHAPE_H_
