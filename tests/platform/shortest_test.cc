#include "src/platform/shortest.h"

#include <charconv>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <limits>
#include <random>
#include <string>

#include "tests/support/caught.h"

namespace enforce {
namespace {

template <class Real>
std::string Shortest(Real number) {
  char chars[internal::kShortestSize];
  return std::string(internal::WriteShortest(number, chars));
}

TEST(Shortest, ChoosesTheShorterNotation) {
  EXPECT_EQ(Shortest(0.1F), "0.1");
  EXPECT_EQ(Shortest(0.1L), "0.1");
  EXPECT_EQ(Shortest(0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(Shortest(-0.0), "-0");
  EXPECT_EQ(Shortest(0.001), "0.001");
  EXPECT_EQ(Shortest(0.0001), "1e-04");
  EXPECT_EQ(Shortest(10000.0), "10000");
  EXPECT_EQ(Shortest(100000.0), "1e+05");
  EXPECT_EQ(Shortest(-std::numeric_limits<double>::infinity()), "-inf");
  EXPECT_EQ(Shortest(std::numeric_limits<double>::denorm_min()), "5e-324");
}

// It is the portable back end that this tests.
TEST(Shortest, IsWhatTheStandardLibraryWrites) {
#ifdef __cpp_lib_to_chars
  std::mt19937_64 random(1);
  const auto expect_same = [](auto number) {
    char chars[64];
    EXPECT_EQ(Shortest(number),
              std::string(chars, std::to_chars(chars, std::end(chars), number).ptr));
  };
  for (int i = 0; i < 2000; ++i) {
    const std::uint64_t bits = random();
    double any = 0;
    std::memcpy(&any, &bits, sizeof(any));
    expect_same(any);
    const double ordinary = static_cast<double>(bits >> i % 64) /
                            static_cast<double>(i % 5 == 0 ? 1 : random() % 1000000 + 1);
    expect_same(ordinary);
    expect_same(static_cast<float>(ordinary));
  }
#else
  GTEST_SKIP() << "this standard library has no floating-point to_chars";
#endif
}

}  // namespace
}  // namespace enforce
