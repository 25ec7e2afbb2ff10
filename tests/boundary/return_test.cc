#include "enforce/return.h"

#include <any>
#include <cerrno>
#include <memory>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "enforce/absl_status.h"
#include "enforce/c_api.h"
#include "enforce/json.h"
#include "enforce/report.h"
#include "enforce/system.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

// A project's own status. It counts its copies.
struct Outcome {
  Outcome() = default;
  explicit Outcome(std::string text) : what(std::move(text)) {}
  Outcome(const Outcome& other) : what(other.what), copies(other.copies + 1) {}
  Outcome(Outcome&&) = default;

  std::string what;
  int copies = 0;
};

}  // namespace

template <>
struct StatusTraits<Outcome> {
  static bool IsOk(const Outcome& outcome) { return outcome.what.empty(); }
  static void Describe(const Outcome& outcome, StatusReport& report) {
    report.Set("Project", 1, "", outcome.what, Code::kUnavailable);
  }
  static Outcome From(const Error& error) { return Outcome(error.what()); }
};

namespace {

struct ShapeError : InvalidArgumentError {
  using InvalidArgumentError::InvalidArgumentError;
};

#define RETURNING(Status, ...) \
  [&]() -> Status {            \
    __VA_ARGS__;               \
    return {};                 \
  }()

// Both are on one line, so that they have one location.
#define EXPECT_TWINS(check, ...)                                                  \
  do {                                                                            \
    const Error thrown = Caught(DOING(check(__VA_ARGS__)));                       \
    const Error returned =                                                        \
        ErrorOf(RETURNING(absl::Status, check##_OR_RETURN(__VA_ARGS__))).value(); \
    EXPECT_STREQ(returned.what(), thrown.what());                                 \
    EXPECT_EQ(returned.code(), thrown.code());                                    \
    EXPECT_EQ(returned.operands().size(), thrown.operands().size());              \
  } while (false)

TEST(Return, EachCheckHasTheErrorOfItsTwin) {
  ENFORCE_CONTEXT("testing %d", 7);
  const std::vector<int> shape = {2, 3};
  const int* const none = nullptr;
  EXPECT_TWINS(ENFORCE, shape.empty(), errors::NotFound("shape %s", shape));
  EXPECT_TWINS(ENFORCE_EQ, shape, std::vector<int>(3));
  EXPECT_TWINS(ENFORCE_NE, std::string("a"), "a", "bare %d", 1);
  EXPECT_TWINS(ENFORCE_LT, shape.size(), -1);
  EXPECT_TWINS(ENFORCE_LE, 2.5, 1);
  EXPECT_TWINS(ENFORCE_GT, 'a', 'b', errors::Fatal() << "streamed");
  EXPECT_TWINS(ENFORCE_GE, 1, 2);
  EXPECT_TWINS(ENFORCE_NEAR, 1.0, 2, 0.5);
  EXPECT_TWINS(ENFORCE_NOT_NULL, none);
  EXPECT_TWINS(ENFORCE_INDEX, -1, shape.size());
  EXPECT_TWINS(ENFORCE_OK, std::make_error_code(std::errc::timed_out));
  EXPECT_TWINS(ENFORCE_OK, absl::AbortedError("retry"), "reading %d", 3);
  EXPECT_THAT(RETURNING(Outcome, ENFORCE_RETURN(errors::Unimplemented("later"))).what,
              StartsWith("UnimplementedError: later (at return_test.cc:"));
}

TEST(Return, ACheckThatHoldsGoesOnAndEvaluatesNoMessage) {
  int count = 0;
  const auto run = [&]() -> absl::StatusOr<int> {
    ENFORCE_OR_RETURN(++count == 1, "%d", count += 100);
    if (count == 1)
      ENFORCE_LT_OR_RETURN(-1, static_cast<unsigned>(++count), "%d", count += 100);
    else
      ENFORCE_RETURN();
    ENFORCE_OK_OR_RETURN((++count, absl::OkStatus()));
    ENFORCE_OK_OR_RETURN((++count, absl::OkStatus()), "%d", count += 100);
    ENFORCE_ASSIGN_OR_RETURN(const auto box,
                             absl::StatusOr<std::unique_ptr<int>>(std::make_unique<int>(10)));
    ENFORCE_ASSIGN_OR_RETURN(count, absl::StatusOr<int>(count + *box));
    return count;
  };
  EXPECT_EQ(ENFORCE_VALUE(run()), 14);
}

TEST_NOINLINE absl::StatusOr<int> Rank(int rank) {
  ENFORCE_LT_OR_RETURN(rank, 9, errors::Of<ShapeError>("rank %d", rank));
  return rank;
}

absl::StatusOr<std::any> PassesOn(int rank) {
  ENFORCE_ASSIGN_OR_RETURN(const int checked, Rank(rank));
  return std::any(checked);
}

enforce_status* ThroughC(int rank) {
  ENFORCE_OK_OR_RETURN(PassesOn(rank));
  return nullptr;
}

absl::Status AndBack(int rank) {
  ENFORCE_OK_OR_RETURN(ThroughC(rank));
  return {};
}

TEST(Return, FurtherUpTheOriginalIsThrownWithItsClass) {
  EXPECT_TRUE(AndBack(1).ok());
  const absl::Status status = AndBack(9);
  EXPECT_TRUE(absl::IsInvalidArgument(status));
  EXPECT_THAT(DOING(ENFORCE_OK(status)), Raises<ShapeError>(HasMessage("rank 9")));
  const Error error = *ErrorOf(status);
  EXPECT_STREQ(error.location().function, "Rank");
  EXPECT_THROW(error.Throw(), ShapeError);
  EXPECT_THAT(ToJson(error), HasSubstr("::ShapeError\""));
  EXPECT_THAT(Report(status),
              ContainsPattern("^InvalidArgumentError: rank 9.*Thrown as [^\n]*ShapeError"));
  EXPECT_THROW(
      ENFORCE_OK(RETURNING(enforce_status*, ENFORCE_RETURN(errors::Of<std::length_error>("x")))),
      std::length_error);
}

TEST(Return, AnExceptionThatBecameAStatusIsPassedOnToo) {
  EXPECT_THROW(
      ENFORCE_OK(RETURNING(absl::Status,
                           ENFORCE_OK_OR_RETURN(CatchToC(DOING(throw std::range_error("x")))))),
      std::range_error);
}

TEST(Return, WithATextTheFailureBecomesTheCause) {
  const Error error = *ErrorOf(RETURNING(absl::Status, ENFORCE_OK_OR_RETURN(Rank(9), "reshaping")));
  EXPECT_THAT(error, testing::AllOf(HasMessage("reshaping"), HasCode(Code::kInvalidArgument)));
  EXPECT_THROW(std::rethrow_exception(error.cause()), ShapeError);
}

TEST(Return, AFailureOfTheSameTypeIsMovedOn) {
  const Outcome moved = RETURNING(Outcome, ENFORCE_OK_OR_RETURN(Outcome("full")));
  EXPECT_EQ(moved.what, "full");
  EXPECT_EQ(moved.copies, 0);
  Outcome variable("full");
  EXPECT_EQ(RETURNING(Outcome, ENFORCE_OK_OR_RETURN(variable)).what, variable.what);
  const absl::Status foreign = absl::AbortedError("retry");
  EXPECT_EQ(RETURNING(absl::Status, ENFORCE_OK_OR_RETURN(absl::StatusOr<int>(foreign))), foreign);
  EXPECT_TRUE(absl::IsUnavailable(RETURNING(absl::Status, ENFORCE_OK_OR_RETURN(variable))));
}

TEST(Return, AStatusMayBePartOfATemporary) {
  const std::string text(100, 'x');
  EXPECT_EQ(RETURNING(Outcome, ENFORCE_OK_OR_RETURN(*std::make_unique<Outcome>(text))).what, text);
  using Result = absl::StatusOr<int>;
  EXPECT_THAT(std::string(RETURNING(absl::Status, ENFORCE_OK_OR_RETURN(*std::make_unique<Result>(
                                                      absl::AbortedError(text))))
                              .message()),
              HasSubstr(text));
}

TEST(Return, AnyStatusHasAReport) {
  EXPECT_EQ(Report(absl::OkStatus()), "OK\n");
  EXPECT_FALSE(ErrorOf(Rank(1)));
  EXPECT_THAT(Report(absl::NotFoundError("no model")),
              StartsWith("NotFoundError: no model\n  NOT_FOUND ("));
  EXPECT_THAT(*ErrorOf(ThroughC(9)), HasMessage("rank 9"));
}

TEST_NOINLINE absl::Status ManyAlike(int n, const std::string& text) {
  ENFORCE_NE_OR_RETURN(n, 1);
  ENFORCE_NE_OR_RETURN(n, 2);
  ENFORCE_OR_RETURN(n != 3);
  ENFORCE_OR_RETURN(n != 4);
  ENFORCE_NE_OR_RETURN(text, "5");
  ENFORCE_NE_OR_RETURN(text, "6");
  ENFORCE_OK_OR_RETURN(Outcome(n == 7 ? text : ""));
  ENFORCE_OK_OR_RETURN(Outcome(n == 8 ? text : ""));
  return {};
}

TEST(Return, TheTraceStartsAtTheCheckThatFailed) {
  SKIP_WITHOUT_LINES();
  for (int n = 1; n <= 8; ++n) {
    const Error error = *ErrorOf(ManyAlike(n, std::to_string(n)));
    const Frame top = error.trace().frames().at(0);
    EXPECT_THAT(top.function, HasSubstr("ManyAlike"));
    EXPECT_EQ(top.line, error.location().line);
  }
}

#ifdef __cpp_lib_expected

template <class T>
using Expected = std::expected<T, Error>;

Expected<std::unique_ptr<int>> Box(int size) {
  ENFORCE_GT_OR_RETURN(size, 0, errors::Of<ShapeError>("empty"));
  return std::make_unique<int>(size);
}

Expected<void> Unbox(int size) {
  ENFORCE_ASSIGN_OR_RETURN(const auto box, Box(size));
  ENFORCE_OK_OR_RETURN(Rank(*box));
  return {};
}

TEST(Return, AnExpected) {
  EXPECT_EQ(*ENFORCE_VALUE(Box(3)), 3);
  ENFORCE_VALUE(Unbox(1));
  EXPECT_STREQ(Unbox(0).error().location().function, "Box");
  EXPECT_THAT(DOING(ENFORCE_OK(Unbox(0))), Raises<ShapeError>(HasMessage("empty")));
  EXPECT_THAT(DOING(ENFORCE_VALUE(Unbox(9))), Raises<ShapeError>(HasMessage("rank 9")));
  EXPECT_THROW(ENFORCE_OK(RETURNING(absl::Status, ENFORCE_OK_OR_RETURN(Box(0)))), ShapeError);
  EXPECT_THAT(Report(Box(0)), StartsWith("InvalidArgumentError: empty"));
}

TEST(Return, AnExpectedOfAnotherStatus) {
  using WithStatus = std::expected<int, absl::Status>;
  const absl::Status foreign = absl::AbortedError("retry");
  EXPECT_EQ(RETURNING(WithStatus, ENFORCE_OK_OR_RETURN(foreign)).error(), foreign);
  EXPECT_TRUE(absl::IsOutOfRange(RETURNING(WithStatus, ENFORCE_INDEX_OR_RETURN(1, 1)).error()));
  const std::expected<int, std::error_code> late =
      std::unexpected(std::make_error_code(std::errc::timed_out));
  EXPECT_THROW(ENFORCE_VALUE(late), ExecutionTimeoutError);
}

#else

TEST(Return, AnExpected) { GTEST_SKIP() << "std::expected needs C++23"; }

#endif

}  // namespace
}  // namespace enforce
