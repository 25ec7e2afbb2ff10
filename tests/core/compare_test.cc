#include <atomic>
#include <chrono>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/numeric/int128.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Which of ==, !=, <, <=, > and >= hold.
template <class A, class B>
std::vector<bool> Verdicts(const A& a, const B& b) {
  return {!Fails(DOING(ENFORCE_EQ(a, b))), !Fails(DOING(ENFORCE_NE(a, b))),
          !Fails(DOING(ENFORCE_LT(a, b))), !Fails(DOING(ENFORCE_LE(a, b))),
          !Fails(DOING(ENFORCE_GT(a, b))), !Fails(DOING(ENFORCE_GE(a, b)))};
}

template <class A, class B>
void ExpectComparedByValue() {
  std::mt19937_64 random(7);
  const auto draw = [&] { return (random() >> (random() % 64)) * (random() % 2 == 0 ? 1 : ~0ULL); };
  for (int i = 0; i < 300; ++i) {
    const auto a = static_cast<A>(draw());
    const auto b = i % 3 == 0 ? static_cast<B>(a) : static_cast<B>(draw());
    const absl::int128 x = +a;
    const absl::int128 y = +b;
    ASSERT_EQ(Verdicts(a, b), (std::vector<bool>{x == y, x != y, x<y, x <= y, x> y, x >= y}))
        << +a << " and " << +b;
    ASSERT_EQ(Fails(DOING(ENFORCE_INDEX(a, b))), x < 0 || x >= y);
    ASSERT_EQ(Fails(DOING(ENFORCE_NEAR(a, b, 100))), x - y > 100 || y - x > 100);
    ASSERT_EQ(Fails(DOING(ENFORCE_NARROW(B, a))),
              x < std::numeric_limits<B>::min() || x > std::numeric_limits<B>::max());
  }
}

TEST(Compare, IntegersAgreeWith128BitArithmetic) {
  ExpectComparedByValue<int, std::size_t>();
  ExpectComparedByValue<std::uint64_t, std::int64_t>();
  ExpectComparedByValue<unsigned, int>();
  ExpectComparedByValue<std::int8_t, std::uint16_t>();
  ExpectComparedByValue<std::int64_t, unsigned>();
}

TEST(Compare, TheWidestIntegersAreComparedByValueToo) {
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_GT(0.25L, std::int8_t{1})))), EndsWith("0.25 <= 1"));
#ifdef TEST_HAS_INT128
  const auto huge = ~internal::Uint128{0};
  EXPECT_THAT(Verdicts(internal::Int128{-1}, huge),
              ElementsAre(false, true, true, true, false, false));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(huge, -1)))),
              EndsWith("340282366920938463463374607431768211455 != -1"));
  EXPECT_TRUE(Fails(DOING(ENFORCE_NEAR(huge, -1, huge))));
#else
  GTEST_SKIP() << "this compiler has no 128-bit integers";
#endif
}

TEST(Compare, ADistanceMayNeed65Bits) {
  EXPECT_FALSE(Fails(DOING(ENFORCE_NEAR(UINT64_MAX - 1, -1, UINT64_MAX))));
  EXPECT_TRUE(Fails(DOING(ENFORCE_NEAR(UINT64_MAX, -1, UINT64_MAX))));
  EXPECT_TRUE(Fails(DOING(ENFORCE_NEAR(INT64_MIN, UINT64_MAX, 2e19))));
  EXPECT_FALSE(Fails(DOING(ENFORCE_NEAR(INT64_MIN, UINT64_MAX, 3e19))));
}

struct ByValue : std::vector<int> {
  using vector::vector;
  friend bool operator==(ByValue a, ByValue b) { return a.size() == b.size(); }  // NOLINT
};

TEST(Compare, ShowsWhatWasCompared) {
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(ByValue(1), ByValue(2))))),
              EndsWith("[0] != [0, 0]"));
  int buffer[2];
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(&buffer[1], buffer)))), HasSubstr(" != 0x"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(std::string_view("a"), std::string("b"))))),
              EndsWith(R"("a" != "b")"));
}

TEST(Compare, AnAtomicIsComparedByValueToo) {
  EXPECT_THAT(Verdicts(std::atomic<int>(-1), std::size_t{3}),
              ElementsAre(false, true, true, true, false, false));
}

struct AllAlike : std::char_traits<char> {
  static int compare(const char*, const char*, std::size_t) { return 0; }  // NOLINT(*-naming)
};

TEST(Compare, AStringClassKeepsItsOwnTraits) {
  EXPECT_FALSE(Fails(DOING(ENFORCE_EQ((std::basic_string_view<char, AllAlike>("abc")), "ABC"))));
}

TEST(Compare, NanFailsAllButNotEqual) {
  EXPECT_THAT(Verdicts(kNan, 1), ElementsAre(false, true, false, false, false, false));
  EXPECT_THAT(Verdicts(kNan, kNan), ElementsAre(false, true, false, false, false, false));
  EXPECT_EQ(Explanation(Caught(DOING(ENFORCE_LT(kNan, 1)))),
            "Expected kNan < 1, but received nan and 1");
}

enum Signed : int { kMinusOne = -1 };
enum class Scoped { kA, kB };

TEST(Compare, BoolsCharactersAndEnums) {
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(true, 2)))), EndsWith("true != 2"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_GT('\0', 'a')))), EndsWith(R"('\x00' <= 'a')"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_GE(Scoped::kA, Scoped::kB)))), EndsWith("0 < 1"));
  EXPECT_THAT(Verdicts(kMinusOne, UINT_MAX), ElementsAre(false, true, true, true, false, false));
}

TEST(Compare, ACStringIsComparedByContent) {
  const std::string owner = "relu";
  const char* const null = nullptr;
  const char magic[4] = {'G', 'G', 'U', 'F'};
  ENFORCE_EQ(owner.c_str(), "relu");
  ENFORCE_EQ(magic, "GGUF");
  ENFORCE_LT(owner, "tanh");
  ENFORCE_NE(null, "");
  ENFORCE_EQ(std::string("GGUF"), magic);
  ENFORCE_EQ(std::wstring(L"relu").c_str(), L"relu");
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_NE("relu", owner.c_str())))),
              EndsWith(R"("relu" == "relu")"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(owner, null)))),
              EndsWith(R"("relu" != nullptr)"));
}

TEST(Compare, CharacterPointersAreOrderedAsAddressesAndNotRead) {
  const auto buffer = std::make_unique<char[]>(1);
  const char* const end = buffer.get() + 1;
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_LT(end, end)))), HasSubstr("received 0x"));
}

TEST(Compare, OperandsAreShownAsWritten) {
  if (!ENFORCE_INTERNAL_HAS_COMMA_PASTE) GTEST_SKIP() << "this preprocessor expands them";
  int* const pointer = nullptr;
  EXPECT_EQ(Explanation(Caught([&] { ENFORCE_NE(pointer, NULL); })),  // NOLINT(*-nullptr)
            "Expected pointer != NULL, but received nullptr == nullptr");
  EXPECT_EQ(Caught([] { ENFORCE_LT(INT_MAX, 0, "why"); }).condition(), "INT_MAX < 0");
  EXPECT_EQ(Caught([] { ENFORCE_CHECK_LT(INT_MAX, 0); }).condition(), "INT_MAX < 0");
  EXPECT_EQ(Caught([] { ENFORCE(INT_MAX < 0); }).condition(), "INT_MAX < 0");
  ENFORCE_EQ(0, std::unique_ptr<int>());  // NOLINT(*-nullptr)
  ENFORCE_EQ(std::optional<int>(0), 0);
}

TEST(Compare, LongOperandsSayWhereTheyFirstDiffer) {
  const std::string prefix(1000, 'a');
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(prefix + "é!", prefix + "è")))),
              EndsWith("\n  They first differ at byte 1000: \"é!\" and \"è\""));
  const std::vector<int> zeros(500);
  std::vector<int> other(501);
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(zeros, other)))),
              EndsWith("element 500: the end and 0"));
  other[70] = 3;
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(zeros, other)))),
              EndsWith("element 70: 0 and 3"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_NE(zeros, zeros)))), Not(HasSubstr("differ")));
}

TEST(Near, FailsBeyondTheToleranceAndOnNan) {
  ENFORCE_NEAR(1.0, 1.5F, 0.5);
  ENFORCE_NEAR(kInfinity, kInfinity, 0);
  ENFORCE_NEAR(std::chrono::seconds(1), std::chrono::milliseconds(999),
               std::chrono::milliseconds(1));
  EXPECT_TRUE(Fails(DOING(ENFORCE_NEAR(kNan, 1, kInfinity))));
  EXPECT_TRUE(Fails(DOING(ENFORCE_NEAR(1.0, 1.0, kNan))));
  EXPECT_TRUE(Fails(DOING(ENFORCE_NEAR(-1, UINT64_MAX, 5))));
  EXPECT_EQ(Explanation(Caught(DOING(ENFORCE_NEAR(1 + 1, 2.5, 0.25)))),
            "Expected |1 + 1 - 2.5| <= 0.25, but received 2 and 2.5, with a tolerance of 0.25");
}

TEST(NotNull, TakesAnythingThatComparesWithNull) {
  ENFORCE_NOT_NULL(std::make_shared<int>());
  ENFORCE_NOT_NULL(&Fails);
  const std::unique_ptr<int> weights;
  EXPECT_EQ(Explanation(Caught(DOING(ENFORCE_NOT_NULL(weights)))),
            "Expected weights != nullptr, but received nullptr");
}

TEST(Bounds, AreOutOfRangeByDefault) {
  const int axis = -1;
  EXPECT_THAT(DOING(ENFORCE_INDEX(axis, 3U, "axis")), Raises<OutOfRangeError>(HasMessage("axis")));
  EXPECT_THAT(DOING(ENFORCE_INDEX(3, 3, errors::NotFound("x"))), Raises<NotFoundError>());
  EXPECT_EQ(Explanation(Caught(DOING(ENFORCE_INDEX(axis, 3U)))),
            "Expected 0 <= axis < 3U, but received index -1 for size 3");
  static_assert(ENFORCE_NARROW(std::uint8_t, 255) == 255);
  const Error narrow = Caught(DOING(ENFORCE_NARROW(std::uint8_t, 200 + 56)));
  EXPECT_THAT(narrow, HasCode(Code::kOutOfRange));
  EXPECT_EQ(Explanation(narrow), "Expected 200 + 56 to fit in std::uint8_t, but received 256");
}

}  // namespace
}  // namespace enforce
