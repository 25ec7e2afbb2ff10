#include "enforce/paddle.h"

#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <variant>
#include <vector>

#include "tests/support/caught.h"

namespace own {

struct Variant {
  static const std::type_info& type() { return typeid(float); }
  float value;
};

template <class T>
const T& get(const Variant& variant) {  // NOLINT(readability-identifier-naming)
  if constexpr (std::is_same_v<T, float>) return variant.value;
  throw std::bad_cast();
}

// Like Paddle's `float16`: it claims to be floating point, and has no unary plus.
struct Half {
  explicit operator int() const { return static_cast<int>(value); }
  operator float() const { return value; }  // NOLINT(*-explicit-*)
  friend bool operator<=(const Half& a, const Half& b) { return a.value <= b.value; }
  friend std::ostream& operator<<(std::ostream& out, const Half& half) { return out << half.value; }
  void operator+() const = delete;
  float value;
};

// `handle == nullptr` is ambiguous.
struct Handle {
  Handle(const void* address = nullptr) : pointer(address) {}  // NOLINT(*-explicit-*)
#if __cplusplus < 202002L
  bool operator==(Handle other) const { return pointer == other.pointer; }
#endif
  operator const void*() const { return pointer; }  // NOLINT(*-explicit-*)
  const void* pointer;
};

}  // namespace own

template <>
struct std::is_floating_point<own::Half> : std::true_type {};

// Here `enforce` means `common::enforce`, as it does in Paddle.
namespace common {
namespace {

using ::enforce::Caught;
using ::enforce::Fails;
using ::enforce::matchers::HasMessage;
using ::enforce::matchers::Raises;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string What(absl::FunctionRef<void()> code) {
  const std::string what = Caught(code).what();
  return what.substr(0, what.rfind(" (at "));
}

#define FOUR 1 + 3  // NOLINT(bugprone-macro-parentheses)

TEST(Paddle, HasItsText) {
  const int a = 2;
  const ::enforce::Error error =
      Caught([&] { PADDLE_ENFORCE_EQ(a, FOUR, errors::InvalidArgument("bad %d", a)); });
  EXPECT_EQ(error.what(),
            "(InvalidArgument) bad 2\n  [Hint: Expected a == 1 + 3, but received a:2 != 1 + 3:4.] "
            "(at " __FILE__ ":" +
                std::to_string(error.location().line) + ")\n");
  EXPECT_EQ(What(DOING(PADDLE_ENFORCE(a < 0, phi::errors::Fatal("100%%")))), "(Fatal) 100%");
  EXPECT_EQ(What(DOING(PADDLE_THROW(paddle::platform::errors::External(std::string("100%%"))))),
            "(External) 100%%");
  EXPECT_EQ(What(DOING(PADDLE_THROW("%d and %s", a))), "() 2 and %s");
  EXPECT_EQ(What(DOING(PADDLE_THROW(a))), "() 2");
  EXPECT_EQ(What(DOING(PADDLE_ENFORCE(false))), "() ");
  EXPECT_THAT(What(DOING(PD_CHECK(a == 1, "%d is ", a, true))),
              StartsWith("%d is 21\n  [" __FILE__ ":"));
  EXPECT_THAT(What(DOING(PD_CHECK(a == 1))),
              StartsWith("Expected a == 1, but it's not satisfied.\n"));
  EXPECT_THAT(What(DOING(PD_THROW("n", 0.5))), StartsWith("n0.5\n"));
  const std::unique_ptr<int> p;
  EXPECT_EQ(What(DOING(PADDLE_ENFORCE_NOT_NULL(p, errors::NotFound("x")))),
            "(NotFound) x\n  [Hint: p should not be null.]");
}

enum class Scoped { kA, kB };

TEST(Paddle, HintsPrintAsAStreamDoes) {
  const bool flag = false;
  const double third = 1.0 / 3;
  const std::string name = "relu";
  const int* const pointer = nullptr;
  std::map<int, int> map;
  EXPECT_THAT(What(DOING(PADDLE_ENFORCE_EQ(flag, true))), HasSubstr("flag:0 != true:1.]"));
  EXPECT_THAT(What(DOING(PADDLE_ENFORCE_GT(third, 1))), HasSubstr("third:0.333333 <= 1:1.]"));
  EXPECT_THAT(What(DOING(PADDLE_ENFORCE_NE(name, "relu"))),
              HasSubstr(R"(name:relu == "relu":relu.])"));
  EXPECT_THAT(What(DOING(PADDLE_ENFORCE_NE(pointer, nullptr))),
              HasSubstr("pointer:0 == nullptr:nullptr.]"));
  EXPECT_THAT(What(DOING(PADDLE_ENFORCE_NE(map.find(1), map.end()))),
              HasSubstr("received map.find(1) == map.end().]"));
  EXPECT_THAT(What(DOING(PADDLE_ENFORCE_GE(Scoped::kA, Scoped::kB))),
              HasSubstr("received Scoped::kA < Scoped::kB.]"));
}

TEST(Paddle, ConvertsMixedSignsAsPaddleDoes) {
  const int i = -1;
  const std::size_t n = 3;
  EXPECT_TRUE(Fails(DOING(PADDLE_ENFORCE_LT(i, n))));
  PADDLE_ENFORCE_GE(i, n);
  PADDLE_ENFORCE_EQ(std::string::npos, -1);
  PADDLE_ENFORCE_LE_UINT32_MAX(i, "i");
  EXPECT_THAT(DOING(PADDLE_ENFORCE_LE_INT_MAX(n << 40, std::string("n"))),
              Raises<::enforce::InvalidArgumentError>());
}

TEST(Paddle, TakesItsOwnKindsOfOperand) {
  EXPECT_THAT(What(DOING(PADDLE_ENFORCE_LE(own::Half{2}, own::Half{1}))),
              HasSubstr(":2 > own::Half{1}:1.]"));
  EXPECT_THAT(What(DOING(PADDLE_ENFORCE_LE(own::Half{2}, 0.5F))), HasSubstr(":2 > 0.5F:0.5.]"));
  EXPECT_THAT(What(DOING(PADDLE_ENFORCE_EQ(std::uint8_t{65}, 'B'))), HasSubstr(":A != 'B':B.]"));
  EXPECT_TRUE(Fails(DOING(PADDLE_ENFORCE_NOT_NULL(own::Handle()))));
}

TEST(Paddle, ASummaryAndAMessageAreOneMechanism) {
  EXPECT_THAT(DOING(ENFORCE_THROW(errors::NotFound("n%d", 1))),
              Raises<::enforce::NotFoundError>(HasMessage("n1")));
  EXPECT_EQ(What(DOING(PADDLE_THROW(::enforce::errors::NotFound() << 1))), "(NotFound) 1");
  const ErrorSummary summary =
      errors::Fatal(std::string("%d and %s"), 1, "more than a short string");
  const char* const text = summary.error_message().c_str();
  EXPECT_EQ(ErrorSummary(summary).error_message(), text);
}

struct Limits {
  static const int kUndefined = 3;
};

TEST(Paddle, ASummaryIsAValueAndTheClassFollowsItsCode) {
  using namespace errors;  // NOLINT(google-build-using-namespace)
  auto summary = (NotFound)("no %s", std::string(40, 'x'));
  EXPECT_THAT(DOING(PADDLE_THROW(summary)), Raises<::enforce::NotFoundError>());
  EXPECT_EQ(summary.to_string(), "NotFoundError: no " + std::string(40, 'x'));
  summary = Unavailable("%d", Limits::kUndefined);
  EXPECT_EQ(summary.error_message(), "3");
  EXPECT_EQ(ErrorSummary(ErrorCode::LEGACY, "x").ToString(), "Error: x");
  EXPECT_THROW(ErrorSummary(static_cast<ErrorCode>(99), "x").to_string(), std::invalid_argument);
  const ErrorCode code = Caught(DOING(PADDLE_THROW(summary))).code();
  EXPECT_TRUE(code == paddle::platform::error::UNAVAILABLE);
  switch (code) {
    case ErrorCode::UNAVAILABLE:
      break;
    default:
      FAIL();
  }
}

TEST(Paddle, EnforceNotMetCatchesAllAndIsConstructed) {
  EXPECT_THROW(ENFORCE_THROW(::enforce::errors::Fatal("ours")), enforce::EnforceNotMet);
  const phi::enforce::EnforceNotMet error(errors::OutOfRange("x"), "f.cc", 3);
  EXPECT_STREQ(error.what(), "(OutOfRange) x (at f.cc:3)\n");
  EXPECT_TRUE(error.code() == ErrorCode::OUT_OF_RANGE);
  EXPECT_THAT(EnforceNotMet("5%%", "f.cc", 3), HasMessage("5%%"));
  const EnforceNotMet wrapped(std::make_exception_ptr(error), "g.cc", 4);
  EXPECT_STREQ(wrapped.what(), "(OutOfRange) x (at f.cc:3)\n (at g.cc:4)\n");
  EXPECT_THAT(wrapped, HasMessage("x"));
  EXPECT_TRUE(wrapped.code() == ErrorCode::OUT_OF_RANGE);
  EXPECT_TRUE(wrapped.cause());
}

TEST(Paddle, AnErrorFromAStringOrAnotherExceptionHasNoPrefix) {
  EXPECT_STREQ(common::EnforceNotMet(std::string("text"), "f.cc", 3).what(), "text (at f.cc:3)\n");
  const std::exception_ptr other = std::make_exception_ptr(std::runtime_error("text"));
  EXPECT_STREQ(common::EnforceNotMet(other, "f.cc", 3).what(), "text (at f.cc:3)\n");
}

struct Block {
  ~Block() { PADDLE_FATAL("%d uses are left", 2); }
};

TEST(Paddle, FatalIsQuietWhileAnErrorIsAlive) {
  EXPECT_THAT(DOING(const Block block; PADDLE_THROW(common::errors::NotFound("the real one"))),
              Raises<::enforce::NotFoundError>(HasMessage("the real one")));
  try {
    PADDLE_THROW("handled");
  } catch (const common::EnforceNotMet&) {
    const Block block;
  }
}

TEST(PaddleDeathTest, FatalOtherwiseAborts) {
  EXPECT_DEATH_IF_SUPPORTED(Block(), "2 uses are left .at ");
}

TEST(Paddle, TheCallStackLevelPutsATraceFirst) {
  SKIP_WITHOUT_LINES();
  ::enforce::SetVariable("FLAGS_call_stack_level", "2");
  const ::enforce::Error error = Caught(DOING(PADDLE_THROW(errors::InvalidArgument("bad"))));
  ::enforce::SetVariable("FLAGS_call_stack_level", "");
  EXPECT_THAT(error.what(),
              ::enforce::ContainsPattern(
                  "Traceback \\(most recent call last\\):.* main .*\n#0 [^\n]*paddle_test.cc.*"
                  "Error Message Summary:\n-+\nInvalidArgumentError: bad \\(at "));
}

TEST(Paddle, GetsFromAnyVariant) {
  std::variant<int, std::string> attribute = 1;
  PADDLE_GET(int, attribute) = 2;
  EXPECT_EQ(*PADDLE_GET(int, &attribute), 2);
  static_assert(std::is_same_v<decltype(PADDLE_GET_CONST(int, attribute)), const int&>);
  EXPECT_EQ(PADDLE_GET_MUTABLE(std::string, decltype(attribute)("moved")), "moved");
  EXPECT_THAT(DOING(PADDLE_GET_CONST(std::string, attribute)),
              Raises<::enforce::InvalidArgumentError>(
                  HasMessage("Cannot get attribute as type std::string; its type is int.")));
  const own::Variant theirs = {0.5F};
  EXPECT_EQ(PADDLE_GET_CONST(float, theirs), 0.5F);
  EXPECT_THAT(DOING(PADDLE_GET(int, &theirs)),
              Raises(HasMessage(HasSubstr("type int; its type is float"))));
}

TEST(Paddle, ChecksOperatorsInputs) {
  int value = 1;
  GET_DATA_SAFELY(&value, "Input", "X", "relu") = 2;
  EXPECT_EQ(value, 2);
  EXPECT_THAT(DOING(GET_DATA_SAFELY(static_cast<int*>(nullptr), "Input", "X", std::string("relu"))),
              Raises<::enforce::NotFoundError>());
  EXPECT_THAT(What(DOING(OP_INOUT_CHECK(value == 1, "Input", "X", "relu"))),
              StartsWith("(NotFound) No Input(X) found for relu operator."));
}

}  // namespace
}  // namespace common
