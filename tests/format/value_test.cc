#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <forward_list>
#include <iomanip>
#include <iostream>
#include <locale>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

template <class T>
std::string Print(const T& value) {
  return std::string(Caught(DOING(ENFORCE_THROW("%v", value))).message());
}

enum class Plain { kThree = 3 };
enum Tiny : std::uint8_t { kLetterA = 65 };
enum class Named { kRed };
std::ostream& operator<<(std::ostream& out, Named /*red*/) { return out << "red"; }

struct Point {
  template <class Sink>
  friend void AbslStringify(Sink& sink, const Point& point) {
    sink.Append(absl::string_view("P"));
    sink.Append(1, '@');
    absl::Format(&sink, "%d,%d", point.x, point.y);
  }
  int x;
  int y;
};

struct Opaque {
  bool operator==(const Opaque& /*other*/) const { return false; }
  int words[3];
};

template <class Write>
struct Streamed {
  friend std::ostream& operator<<(std::ostream& out, const Streamed& self) {
    self.write(out);
    return out;
  }
  Write write;
};
template <class Write>
Streamed(Write) -> Streamed<Write>;

TEST(Value, Scalars) {
  EXPECT_EQ(Print(std::uint8_t{65}), "65");
  EXPECT_EQ(Print(std::int8_t{-1}), "-1");
  EXPECT_EQ(Print(0.1F), "0.1");
  EXPECT_EQ(Print(Plain::kThree), "3");
  EXPECT_EQ(Print(kLetterA), "65");
  EXPECT_EQ(Print(Named::kRed), "red");
  EXPECT_EQ(Print(std::atomic<int>(4)), "4");
}

TEST(Value, ExceptionsAndDurations) {
  EXPECT_EQ(Print(std::runtime_error("text")), "text");
  EXPECT_EQ(Print(std::chrono::seconds(5)), "5s");
}

TEST(Value, TimePoints) {
  using std::chrono::milliseconds;
  using std::chrono::time_point;
  EXPECT_THAT(
      Print(time_point<std::chrono::system_clock, milliseconds>(milliseconds(1709210096500))),
      ContainsPattern("^2024-02-29.12:34:56.500(000Z)?$"));
  EXPECT_EQ(Print(time_point<std::chrono::steady_clock>(milliseconds(2500))),
            "2.5s since the clock's epoch");
}

TEST(Value, WideTextIsUtf8) {
  const char16_t lone_surrogate[] = {u'a', 0xD800};
  EXPECT_EQ(Print(L"día"), "día");
  EXPECT_EQ(Print(std::u16string(u"€😀")), "€😀");
  EXPECT_EQ(Print(std::u32string_view(U"😀")), "😀");
  EXPECT_EQ(Print(u8"é"), "é");
  EXPECT_EQ(Print(lone_surrogate), "a\uFFFD");
  EXPECT_EQ(Print(std::vector<wchar_t>{L'é'}), "['é']");
  EXPECT_EQ(Print(static_cast<const wchar_t*>(nullptr)), "nullptr");
  EXPECT_THAT(DOING(ENFORCE_THROW("%.2ls %d", L"día", L'é')), Raises(HasMessage("dí 233")));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(std::wstring(L"a\n"), L"c")))),
              EndsWith(R"("a\n" != "c")"));
}

#ifdef __FLT16_MAX__
TEST(Value, HalfPrecision) {
#ifdef __aarch64__
  const __fp16 half = 1.5F;
#else
  __extension__ const auto half = static_cast<_Float16>(1.5F);
#endif
  EXPECT_THAT(DOING(ENFORCE_THROW("%s %.2f", half, half)), Raises(HasMessage("1.5 1.50")));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_LT(half, 1)))), EndsWith("1.5 >= 1"));
}
#endif

TEST(Value, PrintingDoesNotUseUpAnIterator) {
  const std::filesystem::directory_iterator entry("/");
  const std::filesystem::path first = entry->path();
  Print(entry);
  EXPECT_EQ(entry->path(), first);
}

TEST(Value, Pointers) {
  EXPECT_EQ(Print(nullptr), "nullptr");
  EXPECT_EQ(Print(static_cast<const char*>(nullptr)), "nullptr");
  EXPECT_EQ(Print(std::shared_ptr<int>()), "nullptr");
  const auto owned = std::make_unique<char>('x');
  EXPECT_EQ(Print(owned), absl::StrFormat("%p", owned.get()));
  EXPECT_THAT(Print(&Fails), StartsWith("0x"));
}

TEST(Value, Composites) {
  const int array[] = {1, 2};
  EXPECT_EQ(Print(array), "[1, 2]");
  EXPECT_EQ(Print(std::vector<bool>{true, false}), "[true, false]");
  EXPECT_EQ(Print(std::map<std::string, std::array<int, 1>>{{"a\n", {1}}}), R"([("a\n", [1])])");
  EXPECT_EQ(Print(std::tuple(1, 'c', Named::kRed)), "(1, 'c', red)");
  EXPECT_EQ(Print(std::vector<std::optional<Point>>{Point{1, 2}, {}}), "[P@1,2, nullopt]");
  EXPECT_EQ(Print(std::vector<std::variant<int, std::string>>{1, "a"}), R"([1, "a"])");
  EXPECT_EQ(Print(absl::string_view("view")), "view");
}

TEST(Value, AnUnprintableOperandCompiles) {
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(Opaque{}, Opaque{})))),
              EndsWith("<unprintable 12-byte object> != <unprintable 12-byte object>"));
}

TEST(Value, CloseNumbersLookDifferent) {
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(1.0, std::nextafter(1.0, 2.0))))),
              EndsWith("1 != 1.0000000000000002"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(0.1F, 0.1)))),
              EndsWith("0.10000000149011612 != 0.1"));
}

TEST(Value, LongValuesAreCutWithAMark) {
  const std::vector<int> huge(10'000'000, 7);
  const Error range = Caught(DOING(ENFORCE_NE(huge, huge)));
  EXPECT_THAT(std::string(range.operands()[0].value), EndsWith("7, ... (10000000 elements)]"));
  EXPECT_LT(range.operands()[0].value.size(), 200U);
  EXPECT_THAT(Print(std::forward_list<int>(1000)), EndsWith("0, ...]"));

  std::string euros;
  for (int i = 0; i < 10000; ++i) euros += "€";
  EXPECT_THAT(Print(euros), EndsWith("€... (30000 bytes)"));
  EXPECT_THAT(Print(Streamed{[](std::ostream& out) {
                while (out << "on and ") {
                }
              }}),
              EndsWith("..."));
}

struct Ouroboros {
  const Ouroboros* begin() const { return this; }
  const Ouroboros* end() const { return this + 1; }
};

TEST(Value, ARangeMayContainItself) { EXPECT_EQ(Print(Ouroboros()), "[[[[[[[[...]]]]]]]]"); }

struct Invalid {
  friend std::ostream& operator<<(std::ostream& /*out*/, const Invalid& self) {
    ENFORCE_THROW(errors::Fatal("invalid: %s", self));
  }
};

TEST(Value, AFailingPrinterLeavesTheIntendedError) {
  const Streamed thrower{[](std::ostream& /*out*/) { throw std::runtime_error("boom"); }};
  EXPECT_THAT(DOING(ENFORCE_THROW(errors::NotFound("a %s b", thrower))),
              Raises<NotFoundError>(HasMessage("a <printing threw: boom> b")));
  EXPECT_EQ(Print(Streamed{[](std::ostream& /*out*/) { throw 1; }}), "<printing threw>");
  EXPECT_THAT(DOING(ENFORCE_THROW(errors::NotFound("%s", Invalid()))), Raises<NotFoundError>());
}

struct German : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

TEST(Value, ProcessWideSettingsChangeNothing) {
  const std::locale previous = std::locale::global(std::locale(std::locale::classic(), new German));
  std::cout << std::hex;
  const Streamed number{[](std::ostream& out) { out << 12345.5; }};
  const Error error =
      Caught(DOING(ENFORCE_THROW("%d %.1f %s %s", 12345, 12345.5, 12345.5, number)));
  std::cout << std::dec;
  std::locale::global(previous);
  EXPECT_THAT(error, HasMessage("12345 12345.5 12345.5 12345.5"));
}

TEST(Value, OneArgumentsStreamStateDoesNotReachTheNext) {
  const Streamed hex{[](std::ostream& out) { out << std::hex << 255; }};
  const Streamed decimal{[](std::ostream& out) { out << 255; }};
  EXPECT_THAT(DOING(ENFORCE_THROW("%s %s", hex, decimal)), Raises(HasMessage("ff 255")));
}

}  // namespace
}  // namespace enforce
