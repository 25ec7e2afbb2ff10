#include <cmath>
#include <cstdint>
#include <cstdio>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/caught.h"

namespace enforce {
namespace {

template <class... Args>
std::string Format(std::string_view format, const Args&... args) {
  return std::string(Caught(DOING(ENFORCE_THROW(RuntimeFormat(format), args...))).message());
}

TEST(Format, TheTypeDecides) {
  EXPECT_EQ(Format("%d %d %u", std::int64_t{1} << 40, UINT64_MAX, -1),
            "1099511627776 18446744073709551615 -1");
  EXPECT_EQ(Format("%s %v %d %ld", 7, 2.5, "text", std::vector<int>{1}), "7 2.5 text [1]");
  EXPECT_EQ(Format("%f %d %zu", 3, 0.25, true), "3.000000 0.25 1");
  EXPECT_EQ(Format("%c%c %d %s %s", 'a', 98, 'a', 'a', true), "ab 97 a true");
  EXPECT_EQ(Format("%x %x %#X", -1, std::int8_t{-1}, 255U), "ffffffff ff 0XFF");
#ifdef TEST_HAS_INT128
  EXPECT_EQ(Format("%d %x", -(internal::Int128{1} << 100), internal::Uint128{1} << 64),
            "-1267650600228229401496703205376 10000000000000000");
#endif
  EXPECT_EQ(Format("%s %.1Lf", 1.5L, 1.75L), "1.5 1.8");
}

TEST(Format, WidthAndPrecisionApplyToAnything) {
  EXPECT_EQ(Format("%6s|%-6s|%.2s", "ab", std::vector<int>{1}, "abc"), "    ab|[1]   |ab");
  EXPECT_EQ(Format("%*d|%*d|%.*f", 3, 1, -3, 2, 1, 0.25), "  1|2  |0.2");
  EXPECT_EQ(Format("%2$s %1$s", "a", "b"), "b a");
  EXPECT_EQ(Format("%999999999999d", 1).size(), 4096U);
}

TEST(Format, AMismatchLosesNothing) {
  EXPECT_EQ(Format("%d of %5s", 1), "1 of %5s");
  EXPECT_EQ(Format("only %d", 1, "two", 3), "only 1 [extra arguments: \"two\", 3]");
  EXPECT_EQ(Format("90% of %s", "gpu0"), "90% of gpu0");
  EXPECT_EQ(Format("%*d", 5), "%*d 5");
  EXPECT_EQ(Format("%d%% {} 5%! %", 1), "1% {} 5%! %");
}

TEST(Format, PercentStaysText) {
  const std::string hostile = "%n%s%n";
  EXPECT_THAT(DOING(ENFORCE_THROW(hostile)), Raises(HasMessage(hostile)));
  EXPECT_THAT(DOING(ENFORCE_THROW(hostile.c_str())), Raises(HasMessage(hostile)));
  EXPECT_THAT(DOING(ENFORCE_THROW(errors::Fatal("100%% %d"))), Raises(HasMessage("100%% %d")));
  EXPECT_EQ(Format("<%s>", hostile), "<%n%s%n>");
  int untouched = 7;
  EXPECT_THAT(Format("%n", &untouched), StartsWith("%n [extra arguments: 0x"));
  EXPECT_EQ(untouched, 7);
  const int s = 4;
  EXPECT_EQ(Explanation(Caught(DOING(ENFORCE_EQ(5 % s, 0)))),
            "Expected 5 % s == 0, but received 1 != 0");
}

TEST(Format, TakesAnyConstant) {
  static constexpr const char* kPointer = "p%d";
  static constexpr std::string_view kView("v%d and no more", 3);
  EXPECT_THAT(DOING(ENFORCE_THROW(kPointer, 1)), Raises(HasMessage("p1")));
  EXPECT_THAT(DOING(ENFORCE_THROW(kView, 1)), Raises(HasMessage("v1")));
  EXPECT_THAT(DOING(ENFORCE_THROW(errors::Fatal(kView, 2))), Raises(HasMessage("v2")));
}

TEST(Format, ReadsNoFurtherThanAnArrayOrThePrecision) {
  const char magic[4] = {'G', 'G', 'U', 'F'};
  EXPECT_EQ(Format("%s %.3s", magic, &magic[0]), "GGUF GGU");
}

TEST(Format, ALoneMessageIsNeverCut) {
  std::string text(1 << 20, 'x');
  text[text.size() - 4] = '\0';
  EXPECT_TRUE(Caught(DOING(ENFORCE_THROW(text))).message() == text);
}

template <class T>
void ExpectSameAsPrintf(const std::string& format, T value) {
  char expected[512];
  std::snprintf(expected, sizeof(expected), format.c_str(), value);
  EXPECT_EQ(Format(format, value), expected) << format;
}

#ifdef _WIN32  // Its `printf` has its own way with `%a`.
constexpr char kRealLetters[] = "feEgG";
#else
constexpr char kRealLetters[] = "feEgGa";
#endif

TEST(Format, AgreesWithPrintfOnRandomConversions) {
  std::mt19937_64 random(20270102);
  const auto pick = [&](std::string_view letters) { return letters[random() % letters.size()]; };
  const auto spec = [&](std::string_view flags) {
    std::string text = "%";
    for (const char flag : flags) text.append(random() % 4 == 0 ? 1 : 0, flag);
    if (random() % 2 == 0) text += std::to_string(1 + random() % 24);
    if (random() % 2 == 0) text.append(".").append(std::to_string(random() % 20));
    return text;
  };
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    const std::uint64_t bits = random() >> (random() % 64);
    ExpectSameAsPrintf(spec("-+ 0") + pick("di"), static_cast<int>(bits));
    ExpectSameAsPrintf(spec("-+ 0") + "lld", static_cast<std::int64_t>(bits));
    ExpectSameAsPrintf(spec("-0") + "llu", bits);
    ExpectSameAsPrintf(spec("-#0") + pick("xXo"), static_cast<int>(bits));
    const double real = std::ldexp(static_cast<double>(static_cast<std::int64_t>(random())),
                                   static_cast<int>(random() % 200) - 160);
    ExpectSameAsPrintf(spec("-+ #0") + pick(kRealLetters), real);
    ExpectSameAsPrintf(spec("-") + "s", &"some text"[random() % 10]);
  }
}

}  // namespace
}  // namespace enforce
