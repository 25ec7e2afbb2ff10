#include <atomic>
#include <bitset>
#include <cstddef>
#include <memory>
#include <optional>
#include <sstream>
#include <string>

#include <vector>

#include "tests/support/caught.h"

namespace library {
struct Id {
  int value;
};
}  // namespace library

namespace enforce {
namespace {

// Argument-dependent lookup does not find this.
bool operator==(const library::Id& a, const library::Id& b) { return a.value == b.value; }

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define EXPECT_AS_IF(condition) \
  EXPECT_EQ(Fails(DOING(ENFORCE(condition))), !static_cast<bool>(condition)) << #condition

TEST(Condition, IsShownAsWritten) {
  const int n = 3;
  const Error error = Caught(DOING(ENFORCE(n > 0 && n < 3)));
  EXPECT_THAT(error.what(), StartsWith("Error: check failed (at"));
  EXPECT_EQ(Explanation(error), "Expected n > 0 && n < 3, but it is false");
  EXPECT_THAT(error.operands(), IsEmpty());
}

TEST(Condition, ShortCircuits) {
  const int* const null = nullptr;
  int calls = 0;
  ENFORCE(null == nullptr || *null > ++calls);
  ENFORCE(!null || ++calls);
  EXPECT_TRUE(Fails(DOING(ENFORCE(null && ++calls))));
  EXPECT_TRUE(Fails(DOING(ENFORCE(std::optional<int>() && ++calls))));
  EXPECT_EQ(calls, 0);
}

enum class Flags { kNone, kRead };
bool operator&(Flags a, Flags b) { return a == b; }

struct Truthy {
  explicit operator bool() { return value; }  // NOLINT(readability-make-member-function-const)
  Truthy operator==(int other) const { return {other == 1}; }
  bool value;
};

// NOLINTBEGIN(*-nullptr, readability-implicit-bool-conversion)
TEST(Condition, MeansWhatTheLanguageSays) {
  struct {
    unsigned bits : 3;
  } field = {5};
  for (int n = 0; n < 4; ++n) {
    int* const pointer = n > 1 ? &n : nullptr;
    const auto owner = n > 1 ? std::make_unique<int>() : nullptr;
    const std::atomic<int> atomic(n);
    const volatile int shaky = n;
    Truthy truthy = {n > 1};
    EXPECT_AS_IF(n);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wfloat-conversion"  // As it would warn in an `if`.
    EXPECT_AS_IF(n / 4.0);
#pragma GCC diagnostic pop
    EXPECT_AS_IF(n & 1);
    EXPECT_AS_IF(n ^ 2);
    EXPECT_AS_IF(n << 1 == 4);
    EXPECT_AS_IF(n < 2 ? n : n - 3);
    EXPECT_AS_IF(n ? owner != nullptr : true);
    EXPECT_AS_IF(pointer);
    EXPECT_AS_IF(pointer == NULL);
    EXPECT_AS_IF(pointer != 0);
    EXPECT_AS_IF(NULL == pointer);
    EXPECT_AS_IF(0 == pointer);
    EXPECT_AS_IF(n - 2 < field.bits);
    EXPECT_AS_IF(n - 2 >= field.bits);
    EXPECT_AS_IF(&"text"[n] == std::string("ext"));
    EXPECT_AS_IF(n > 1 && "why");
    EXPECT_AS_IF(owner);
    EXPECT_AS_IF(owner == NULL);
    EXPECT_AS_IF(NULL != owner);
    EXPECT_AS_IF(field.bits & static_cast<unsigned>(n));
    EXPECT_AS_IF(field.bits == 3 + static_cast<unsigned>(n));
    EXPECT_AS_IF(atomic);
    EXPECT_AS_IF(atomic >= 2);
    EXPECT_AS_IF(atomic & 2);
    EXPECT_AS_IF(shaky == 2);
    EXPECT_AS_IF(truthy);
    EXPECT_AS_IF(truthy == n);
    EXPECT_AS_IF(static_cast<Flags>(n) & Flags::kRead);
    EXPECT_AS_IF(library::Id{n} == library::Id{2});
    EXPECT_AS_IF(std::optional<int>(n) == 0);
    EXPECT_AS_IF(std::bitset<2>(2)[static_cast<std::size_t>(n % 2)]);
    EXPECT_AS_IF(std::istringstream("1") >> std::ws);
#if __cplusplus >= 202002L
    EXPECT_AS_IF(std::strong_order(n, 2) < 0);
#endif
  }
}
// NOLINTEND(*-nullptr, readability-implicit-bool-conversion)

#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"
TEST(Condition, KeepsTheLanguagesMixedSignsAndPointerComparison) {
  const int minus_one = -1;
  EXPECT_TRUE(Fails(DOING(ENFORCE(minus_one < 1U))));
  const std::string a = "same";
  const std::string b = "same";
  EXPECT_TRUE(Fails(DOING(ENFORCE(a.c_str() == b.c_str()))));
}

}  // namespace
}  // namespace enforce
