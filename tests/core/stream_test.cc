#include <iomanip>
#include <ostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "enforce/check.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

TEST(Check, ThrowsFatalErrorWithWhatWasStreamed) {
  const std::vector<int> shape = {2, 3};
  EXPECT_THAT(DOING(CHECK(shape.empty()) << "shape " << shape << ' ' << 1.5 << std::string("%d")),
              Raises<FatalError>(HasMessage("shape [2, 3] 1.5%d")));
  EXPECT_THAT(DOING(CHECK(std::is_same_v<int, char>)), Raises<FatalError>(HasMessage("")));
  EXPECT_EQ(Explanation(Caught(DOING(ENFORCE_CHECK_GE(-1, shape.size())))),
            "Expected -1 >= shape.size(), but received -1 < 2");
}

TEST(Check, HasAllTheComparisons) {
  CHECK_EQ(1, 1);
  CHECK_NE(1, 2);
  CHECK_LT(1, 2);
  CHECK_LE(1, 1);
  CHECK_GT(2, 1);
  CHECK_GE(1, 1);
  CHECK_NEAR(1, 2, 1);
  CHECK_NOT_NULL(&Fails);
  EXPECT_EQ(Caught(DOING(CHECK_EQ(1, 2))).condition(), "1 == 2");
  EXPECT_EQ(Caught(DOING(CHECK_NE(1, 1))).condition(), "1 != 1");
  EXPECT_EQ(Caught(DOING(CHECK_LT(1, 1))).condition(), "1 < 1");
  EXPECT_EQ(Caught(DOING(CHECK_LE(2, 1))).condition(), "2 <= 1");
  EXPECT_EQ(Caught(DOING(CHECK_GT(1, 1))).condition(), "1 > 1");
  EXPECT_EQ(Caught(DOING(CHECK_GE(1, 2))).condition(), "1 >= 2");
  EXPECT_EQ(Caught(DOING(CHECK_NEAR(1, 3, 1))).condition(), "|1 - 3| <= 1");
  EXPECT_EQ(Caught(DOING(CHECK_NOT_NULL(nullptr))).condition(), "nullptr != nullptr");
}

TEST(Check, HonoursManipulators) {
  EXPECT_THAT(DOING(CHECK(false) << std::hex << 255 << std::dec << ' ' << 255 << std::setw(3) << "a"
                                 << std::endl
                                 << std::setprecision(2) << 3.14159),
              Raises(HasMessage("ff 255  a\n3.1")));
}

TEST(Check, AMessageThatComesFirstChoosesTheClass) {
  EXPECT_THAT(DOING(CHECK_EQ(1, 2) << errors::NotFound("no %s", "layer") << ' ' << 3),
              Raises<NotFoundError>(HasMessage("no layer 3")));
  EXPECT_THROW(CHECK(1 > 2) << errors::Of<std::range_error>() << errors::NotFound("x"),
               std::range_error);
  EXPECT_THAT(DOING(CHECK(1 > 2) << "late: " << errors::NotFound("x")),
              Raises<FatalError>(HasMessage("late: x")));
  EXPECT_THAT(DOING(CHECK(1 > 2) << Message("bare")), Raises<FatalError>(HasMessage("bare")));
}

TEST(Check, FalseWithAMessageHasExpectedNothing) {
  EXPECT_THAT(Explanation(Caught(DOING(CHECK(false) << "unreachable"))), IsEmpty());
  EXPECT_THAT(Explanation(Caught(DOING(CHECK(false)))), StartsWith("Expected false"));
}

TEST(Check, StreamsOnlyOnFailure) {
  int calls = 0;
  CHECK(true) << ++calls;
  CHECK_EQ(++calls, 1) << ++calls;
  EXPECT_EQ(calls, 1);
}

TEST(Dcheck, IsEvaluatedUnlessNdebugIsDefined) {
  int calls = 0;
  const bool failed = Fails(DOING(DCHECK_EQ(++calls, 0) << ++calls));
  DCHECK(++calls > 0);
#ifdef NDEBUG
  EXPECT_FALSE(failed);
  EXPECT_EQ(calls, 0);
#else
  EXPECT_TRUE(failed);
  EXPECT_EQ(calls, 3);
#endif
}

}  // namespace
}  // namespace enforce
