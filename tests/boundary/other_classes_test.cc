#include <list>
#include <stdexcept>
#include <string>
#include <utility>

#include "enforce/absl_status.h"
#include "enforce/c_api.h"
#include "enforce/category.h"
#include "enforce/json.h"
#include "enforce/report.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

using ::testing::AllOf;

template <class Class>
TEST_NOINLINE void Reshape(int rank) {
  ENFORCE_CONTEXT("reshaping");
  ENFORCE_EQ(rank, 2, errors::Of<Class>("rank %d", rank));
}

struct SharedBase : std::runtime_error {
  explicit SharedBase(const char* text = "no text") : runtime_error(text) {}
};
struct Diamond : virtual SharedBase {
  explicit Diamond(const char* text) : SharedBase(text) {}
};

TEST(OtherClass, MayGiveItsTextToAVirtualBase) {
  EXPECT_THAT(DOING(Reshape<Diamond>(1)), testing::ThrowsMessage<Diamond>(HasSubstr("rank 1")));
}

struct Prefixed : virtual std::exception {
  explicit Prefixed(const std::string& text) : message("shape: " + text) {}
  const char* what() const noexcept override { return message.c_str(); }
  std::string message;
};

struct Unrelated {
  explicit Unrelated(std::string text) : message(std::move(text)) {}
  virtual ~Unrelated() = default;
  virtual std::string what() const { return message; }  // NOLINT(readability-identifier-naming)
  std::string message;
};

TEST(OtherClass, KeepsItsOwnWhat) {
  EXPECT_THAT(DOING(Reshape<Prefixed>(1)), testing::ThrowsMessage<Prefixed>(StartsWith("shape: ")));
  EXPECT_THAT(DOING(Reshape<Unrelated>(1)),
              testing::Throws<Unrelated>(testing::Property(&Unrelated::what, HasSubstr("rank 1"))));
  EXPECT_THROW(Reshape<Unrelated>(1), std::exception);
}

TEST(OtherClass, AnyNumberOfCategoriesMayBeGiven) {
  std::list<CategoryOf<std::bad_cast>> others;
  for (int i = 0; i < 300; ++i) others.emplace_back(Code::kFatal);
  const CategoryOf<Diamond> last(Code::kCancelled);
  EXPECT_TRUE(absl::IsCancelled(ToStatus(Diamond("x"))));
}

TEST(OtherClass, KeepsItsContractAndGainsAllTheRest) {
  EXPECT_THROW(Reshape<std::invalid_argument>(1), std::exception);
  try {
    Reshape<std::invalid_argument>(1);
    FAIL();
  } catch (const std::invalid_argument& error) {
    EXPECT_THAT(error.what(), StartsWith("InvalidArgumentError: rank 1 (at other_classes_test.cc"));
    EXPECT_THAT(TraceOf(error).ToString(), HasSubstr(kHasNames ? "Reshape<" : "#0 "));
    EXPECT_THAT(Report(error), HasSubstr("reshaping\n  Thrown as std::invalid_argument\n"));
    EXPECT_THAT(ToJson(error),
                AllOf(HasSubstr(R"("exception.type":"std::invalid_argument")"),
                      HasSubstr(R"("value":"1")"), HasSubstr(kHasNames ? "Reshape<" : "#0 ")));
    EXPECT_THROW(ENFORCE_OK(ToStatus(error)), std::invalid_argument);
  }
  enforce_status* const status = CatchToC([] { Reshape<std::out_of_range>(1); });
  EXPECT_EQ(enforce_status_code(status), static_cast<int>(Code::kOutOfRange));
  EXPECT_THAT(enforce_status_trace(status), HasSubstr(kHasNames ? "Reshape<" : "#0 "));
  enforce_status_free(status);
}

struct Plain {
  explicit Plain(std::string reason) : why(std::move(reason)) {}
  std::string why;
};

TEST(OtherClass, NeedNotBeAStandardException) {
  EXPECT_THROW(Reshape<Plain>(1), Plain);
  EXPECT_THAT([] { Reshape<Plain>(1); },
              testing::ThrowsMessage<std::exception>(HasSubstr("rank 1")));
}

struct TheirError : std::runtime_error {
  using runtime_error::runtime_error;
};
struct TheirOutOfMemory : TheirError {
  using TheirError::TheirError;
};

TEST(CategoryOf, HoldsForTheMostDerivedClassWhileItLives) {
  {
    const CategoryOf<TheirOutOfMemory> derived(Code::kResourceExhausted);
    const CategoryOf<TheirError> base(Code::kExternal);
    EXPECT_TRUE(absl::IsResourceExhausted(ToStatus(TheirOutOfMemory("text"))));
    EXPECT_THAT(ToJson(TheirError("text")), HasSubstr(R"("category":12)"));
    EXPECT_EQ(errors::Of<TheirOutOfMemory>().code(), Code::kResourceExhausted);
  }
  EXPECT_TRUE(absl::IsUnknown(ToStatus(TheirOutOfMemory("text"))));
}

}  // namespace
}  // namespace enforce
