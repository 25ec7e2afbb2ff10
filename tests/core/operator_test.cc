// Every family of comparisons uses the operator that the same comparison would find at the check,
// and takes the left operand first.

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "enforce/check.h"
#include "enforce/paddle.h"
#include "tests/support/caught.h"

namespace library {

struct Device {
  operator int() const { return index; }  // NOLINT(*-explicit-*)
  int kind;
  int index;
};

enum Axis { kRows, kColumns };
enum class Level { kLow, kHigh };

}  // namespace library

namespace enforce {
namespace {

// Argument-dependent lookup finds none of these.
bool operator==(library::Device a, library::Device b) {
  return a.kind == b.kind && a.index == b.index;
}
bool operator==(const std::vector<int>& a, const std::vector<int>& b) {
  return a.size() == b.size();
}
bool operator==(library::Axis axis, std::size_t other) {
  return other % 2 == (axis == library::kRows ? 0 : 1);
}
bool operator==(library::Level /*a*/, library::Level /*b*/) { return true; }
bool operator==(const std::string& a, const char* b) {
  return std::toupper(a[0]) == std::toupper(*b);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EXPECT_IN_EACH_FAMILY(holds, a, b)                          \
  EXPECT_NE(Fails(DOING(ENFORCE_EQ(a, b))), holds);                 \
  EXPECT_NE(Fails(DOING(ENFORCE_CHECK_EQ(a, b) << "text")), holds); \
  EXPECT_NE(Fails(DOING(CHECK_EQ(a, b))), holds);                   \
  EXPECT_NE(Fails(DOING(PADDLE_ENFORCE_EQ(a, b))), holds)
#define EXPECT_AS_WRITTEN(a, b)                           \
  EXPECT_IN_EACH_FAMILY(static_cast<bool>(a == b), a, b); \
  EXPECT_NE(Fails(DOING(ENFORCE(a == b))), static_cast<bool>(a == b))
// NOLINTEND(bugprone-macro-parentheses)

TEST(Operator, IsTheOneThatTheCheckCanSee) {
  const library::Device cpu = {0, 0};
  const library::Device gpu = {1, 0};
  const std::vector<int> ones = {1, 1};
  EXPECT_AS_WRITTEN(cpu, gpu);
  EXPECT_AS_WRITTEN(ones, std::vector<int>(2));
  EXPECT_AS_WRITTEN(library::kColumns, std::size_t{3});
  EXPECT_AS_WRITTEN(library::Level::kLow, library::Level::kHigh);
  EXPECT_AS_WRITTEN(std::string("relu"), "RELU");
}

struct Moody {
  bool operator==(int /*other*/) { return true; }  // NOLINT(readability-make-member-function-const)
  bool operator==(int /*other*/) const { return false; }
};

struct Lazy {
  struct Answer {
    explicit operator bool() const { return value; }
    bool value;
  };
  template <class T>
  friend Answer operator==(const Lazy& /*lazy*/, T other) {
    return {std::is_same_v<T, short> && other == 1};  // NOLINT(google-runtime-int)
  }
};

struct MoveOnly {
  friend bool operator==(MoveOnly a, MoveOnly b) { return a.pointer == b.pointer; }
  std::unique_ptr<int> pointer;
};

class Private {
 public:
  static void Check() { EXPECT_AS_WRITTEN(Private(), Private()); }

 private:
  bool operator==(const Private& /*other*/) const { return false; }
};

TEST(Operator, SeesTheOperandsAsTheyWereWritten) {
  Moody variable;
  const Moody constant;
  EXPECT_AS_WRITTEN(variable, 1);
  EXPECT_AS_WRITTEN(constant, 1);
  EXPECT_AS_WRITTEN(Lazy(), short{1});  // NOLINT(google-runtime-int)
  EXPECT_AS_WRITTEN(Lazy(), 1);
  EXPECT_AS_WRITTEN(MoveOnly(), MoveOnly());
  Private::Check();
}

int Store(int value, int* out) { return *out = value; }

template <class Function>
struct Holder {
  Function function;
  bool operator==(int /*other*/) const { return false; }
};

template <class Function>
Holder<Function> Hold(Function function) {
  return {function};
}

#define GREETING \
  ("he"          \
   "llo")

TEST(Operator, ALiteralComparesAsTextHoweverItIsWritten) {
  char buffer[8] = "hello";
  const char* const pointer = buffer;
  ENFORCE_EQ(pointer, GREETING);
  ENFORCE_EQ(R"(hello)", buffer);
  ENFORCE_CHECK_EQ(("hello"), pointer);
  EXPECT_TRUE(Fails(DOING(ENFORCE_EQ(pointer, __FILE__))));
}

// The library reads these through their empty base.
template <class Left, class Right>
constexpr bool HasItsSlotsWhereTheyAreRead() {
  using Scalars = internal::Scalars<internal::Ours, char, double>;
  using Objects = internal::Objects<internal::Ours, Left, Right>;
  return std::is_standard_layout_v<Scalars> && offsetof(Scalars, left) == 8 &&
         offsetof(Scalars, right) == 16 && std::is_standard_layout_v<Objects> &&
         offsetof(Objects, left) == Objects::kSlotSize &&
         offsetof(Objects, right) == 2 * Objects::kSlotSize;
}
using Text = internal::Characters<char>;
static_assert(HasItsSlotsWhereTheyAreRead<std::string_view, internal::ValueSlot<Text, Text>>());
static_assert(HasItsSlotsWhereTheyAreRead<long double, internal::ObjectSlot<Error, Error&>>());

TEST(Operator, TakesRestrictedPointersAndTheTypesOfLambdas) {
  float element = 0;
  float* __restrict data = &element;
  EXPECT_NO_THROW(ENFORCE_NE(data, nullptr, "%p", data));
  EXPECT_THROW(ENFORCE_EQ(Hold([] {}), 1), Error);
}

TEST(Order, TheLeftOperandComesFirstAndAScalarIsTakenAtOnce) {
  int n = 0;
  int calls = 0;
  EXPECT_IN_EACH_FAMILY(true, Store(++calls, &n), n);
  EXPECT_IN_EACH_FAMILY(false, n, Store(++calls, &n));
  EXPECT_EQ(calls, 8);
  std::string order;
  const auto name = [&](char c) { return order += c; };
  ENFORCE_NE(name('a'), name('b'));
  ENFORCE_NEAR(name('c').size(), name('d').size(), name('e').size());
  ENFORCE_INDEX(name('f').size(), name('g').size());
  EXPECT_STREQ(order.c_str(), "abcdefg");
  EXPECT_TRUE(Fails(DOING(ENFORCE_NEAR(n, Store(n + 2, &n), 1))));
}

TEST(Signs, TheShortNamesGiveTheLanguagesVerdict) {
  const std::vector<int> items(3);
  const int minus_one = -1;
  EXPECT_EQ(Explanation(Caught(DOING(CHECK_LT(minus_one, items.size())))),
            "Expected minus_one < items.size(), but received -1 >= 3");
  EXPECT_TRUE(Fails(DOING(CHECK_NE(std::string::npos, -1))));
  ENFORCE_CHECK_LT(minus_one, items.size());
  ENFORCE_CHECK_NE(std::string::npos, -1);
}

}  // namespace
}  // namespace enforce
