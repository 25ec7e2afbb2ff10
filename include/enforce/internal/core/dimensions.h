// A tensor's dimensions, in whatever type holds them, as enforce/shape.h compares and prints them.

#ifndef ENFORCE_INTERNAL_CORE_DIMENSIONS_H_
#define ENFORCE_INTERNAL_CORE_DIMENSIONS_H_

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "enforce/internal/core/difference.h"
#include "enforce/internal/core/operands.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <class Sizes>
class Shape;

namespace internal {

template <class Sizes>
inline constexpr bool kIsShape<Shape<Sizes>> = true;

template <class L, class R>
using IfEitherIsShape = std::enable_if_t<kIsShape<L> || kIsShape<R>, int>;

struct AnySize {};

struct Dimension {
  // NOLINTBEGIN(*-explicit-*)
  template <class Integer, std::enable_if_t<kIsIntegerLike<Integer>, int> = 0>
  ENFORCE_INTERNAL_INLINE constexpr Dimension(Integer given)
      : size(static_cast<std::int64_t>(given)) {}
  ENFORCE_INTERNAL_INLINE constexpr Dimension(AnySize /*any*/) : is_any(true) {}
  // NOLINTEND(*-explicit-*)

  ENFORCE_INTERNAL_INLINE constexpr bool Matches(Dimension other) const {
    return is_any || other.is_any || size == other.size;
  }
  void PrintTo(Printer& out) const { is_any ? out.Append("*") : out.AppendElement(size); }

  std::int64_t size = 0;
  bool is_any = false;
};

template <bool kIsListed, class... Given>
using IfListed =
    std::enable_if_t<kIsListed == (std::is_convertible_v<Given, Dimension> && ...), int>;

// Takes the dimensions one by one, from a range or else by index.
template <class T, bool = kCompiles<probe::Range, T>>
class DimensionReader {
 public:
  ENFORCE_INTERNAL_INLINE explicit DimensionReader(const T& all)
      : next_(probe::Begin(all)), end_(probe::End(all)) {}

  ENFORCE_INTERNAL_INLINE bool has_more() const { return next_ != end_; }
  ENFORCE_INTERNAL_INLINE Dimension Take() {
    const Dimension taken = *next_;
    return ++next_, taken;
  }

 private:
  decltype(probe::Begin(std::declval<const T&>())) next_;
  decltype(probe::End(std::declval<const T&>())) end_;
};

template <class T>
class DimensionReader<T, false> {
 public:
  ENFORCE_INTERNAL_INLINE explicit DimensionReader(const T& all) : all_(all) {}

  ENFORCE_INTERNAL_INLINE bool has_more() const { return next_ < all_.size(); }
  ENFORCE_INTERNAL_INLINE Dimension Take() { return all_[next_++]; }

 private:
  const T& all_;
  Plain<decltype(std::declval<const T&>().size())> next_ = 0;
};

template <class Sizes>
class DimensionReader<Shape<Sizes>, false> : public DimensionReader<Plain<Sizes>> {
 public:
  ENFORCE_INTERNAL_INLINE explicit DimensionReader(const Shape<Sizes>& shape)
      : DimensionReader<Plain<Sizes>>(shape.sizes_) {}
};

// What a check holds of each operand, if either is a `Shape`.
template <class T>
struct Dimensions {
  Dimensions() = default;
  ENFORCE_INTERNAL_INLINE Dimensions(const T& given)  // NOLINT(*-explicit-*)
      : all(ENFORCE_INTERNAL_ADDRESS_OF(given)) {}

  ENFORCE_INTERNAL_INLINE DimensionReader<T> Read() const { return DimensionReader<T>(*all); }

  std::size_t Rank() const {
    std::size_t rank = 0;
    for (DimensionReader<T> reader = Read(); reader.has_more(); reader.Take()) ++rank;
    return rank;
  }

  friend void AbslStringify(Printer& out, const Dimensions& self) {
    out.Append("[");
    const std::size_t rank = self.Rank();
    DimensionReader<T> reader = self.Read();
    for (std::size_t i = 0; i < rank && out.StartElement(i, rank); ++i) reader.Take().PrintTo(out);
    out.Append("]");
  }

  const T* all;
};

template <class L, class R>
ENFORCE_INTERNAL_INLINE bool operator==(Dimensions<L> lhs, Dimensions<R> rhs) {
  DimensionReader<L> left = lhs.Read();
  DimensionReader<R> right = rhs.Read();
  while (left.has_more() && right.has_more()) {
    if (!left.Take().Matches(right.Take())) return false;
  }
  return !left.has_more() && !right.has_more();
}

template <class L, class R>
ENFORCE_INTERNAL_INLINE bool operator!=(Dimensions<L> lhs, Dimensions<R> rhs) {
  return !(lhs == rhs);
}

template <class Sizes>
void PrintKnownType(Printer& out, const Shape<Sizes>& shape) {
  AbslStringify(out, Dimensions<Shape<Sizes>>(shape));
}

template <class L, class R>
ENFORCE_INTERNAL_SHARED void PrintShapeDifference(Printer& out, Word lhs_word, Word rhs_word) {
  const Dimensions<L>& lhs = Restore<Dimensions<L>>(lhs_word);
  const Dimensions<R>& rhs = Restore<Dimensions<R>>(rhs_word);
  const auto print_both = [&](Dimension left, Dimension right) {
    out.Append(": ");
    left.PrintTo(out);
    out.Append(" and ");
    right.PrintTo(out);
  };
  if (lhs.Rank() != rhs.Rank()) return out.Append("the rank"), print_both(lhs.Rank(), rhs.Rank());
  DimensionReader<L> lefts = lhs.Read();
  DimensionReader<R> rights = rhs.Read();
  for (std::size_t index = 0; lefts.has_more(); ++index) {
    const Dimension left = lefts.Take();
    const Dimension right = rights.Take();
    if (left.Matches(right)) continue;
    out.Append("dimension ");
    out.AppendElement(index);
    return print_both(left, right);
  }
}

template <class L, class R>
inline constexpr PrintDifference kPrintDifference<Dimensions<L>, Dimensions<R>> =
    &PrintShapeDifference<L, R>;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_DIMENSIONS_H_
