#include "enforce/shape.h"

#include <array>
#include <cstdint>
#include <forward_list>
#include <vector>

#include "tests/support/caught.h"

namespace enforce {
namespace {

using Dims = std::vector<std::int64_t>;

// As Paddle's `DDim` is.
struct Indexed {
  int size() const { return 2; }
  std::int64_t operator[](int axis) const { return axis + 5; }
};

TEST(Shape, MatchesAnyRangeOrAnythingIndexed) {
  const std::size_t plain[] = {5, 6};
  const unsigned batch = 5;
  ENFORCE_EQ(plain, Shape(batch, kAny));
  ENFORCE_EQ(Shape(kAny, 6), Indexed());
  ENFORCE_EQ(std::forward_list<short>({5, 6}), Shape(Indexed()));  // NOLINT(google-runtime-int)
  ENFORCE_EQ(Shape(plain), Shape(kAny, kAny));
  ENFORCE_EQ(Dims(), Shape());
  ENFORCE_EQ(Dims(1, 7), Shape(7));
  ENFORCE_CHECK_NE(Dims(1, 7), Shape());
  EXPECT_TRUE(Dims(2, 3) == Shape(3, kAny));
  EXPECT_TRUE(Shape(3, kAny) != Dims(3, 3));
}

TEST(Shape, MinusOneIsNoWildcard) {
  EXPECT_TRUE(Fails(DOING(ENFORCE_EQ(Dims(1, 7), Shape(-1)))));
  EXPECT_FALSE(Fails(DOING(ENFORCE_EQ(Dims(1, -1), Shape(-1)))));
}

TEST(Shape, ShowsBothAndWhereTheyDiffer) {
  const Dims dims = {8, 7, 3};
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(dims, Shape(8, kAny, 4))))),
              EndsWith("[8, 7, 3] != [8, *, 4]\n  They first differ at dimension 2: 3 and 4"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(Shape(dims), Indexed())))),
              EndsWith("[8, 7, 3] != [5, 6]\n  They first differ at the rank: 3 and 2"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_NE(Indexed(), Shape(5, kAny))))),
              EndsWith("[5, 6] == [5, *]"));
  EXPECT_EQ(errors::Unknown("%s", Shape(1, kAny)).text(), "[1, *]");
}

TEST(Shape, KeepsATemporary) {
  const Shape kept(Dims(100, 2));
  ENFORCE_EQ(Dims(100, 2), kept);
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(Dims(100, 3), kept)))),
              EndsWith("dimension 0: 3 and 2"));
}

}  // namespace
}  // namespace enforce
