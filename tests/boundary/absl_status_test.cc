#include "enforce/absl_status.h"

#include <memory>
#include <string>

#include "absl/strings/cord.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

struct ShapeError : InvalidArgumentError {
  using InvalidArgumentError::InvalidArgumentError;
};

absl::Status StatusOf(absl::FunctionRef<void()> code) {
  try {
    code();
    return absl::OkStatus();
  } catch (const std::exception& exception) {
    return ToStatus(exception);
  }
}

TEST(AbslStatus, AnErrorComesBackAsItself) {
  std::uintptr_t address = 0;
  const absl::Status status = StatusOf([&] {
    const ShapeError error("rank");
    address = error.trace().address(0);
    throw ShapeError(error);
  });
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
  EXPECT_THAT(std::string(status.message()), StartsWith("InvalidArgumentError: rank (at "));
  EXPECT_THAT(DOING(ENFORCE_OK(status)), Raises<ShapeError>());
  EXPECT_EQ(Caught(DOING(ENFORCE_OK(status))).trace().address(0), address);
  for (int number = 0; number <= 14; ++number) {
    const auto code = static_cast<Code>(number);
    EXPECT_THAT(DOING(ENFORCE_OK(StatusOf(DOING(ENFORCE_THROW(errors::WithCode(code)))))),
                Raises(HasCode(code)));
  }
}

TEST(AbslStatus, AStatusComesBackAsItself) {
  for (int number = 1; number <= 16; ++number) {
    absl::Status status(static_cast<absl::StatusCode>(number), "text");
    status.SetPayload("theirs", absl::Cord("bytes"));
    EXPECT_EQ(StatusOf(DOING(ENFORCE_OK(status))), status);
    const absl::Status annotated = StatusOf(DOING(ENFORCE_OK(status, "loading")));
    EXPECT_EQ(annotated.code(), status.code());
    EXPECT_EQ(annotated.GetPayload("theirs"), absl::Cord("bytes"));
    EXPECT_THAT(std::string(annotated.message()),
                testing::AllOf(HasSubstr("loading"), HasSubstr("text")));
  }
  EXPECT_THAT(DOING(ENFORCE_OK(absl::DeadlineExceededError("late"))),
              Raises<ExecutionTimeoutError>());
}

TEST(AbslStatus, WhatOthersAddToOursIsKept) {
  absl::Status status = ToStatus(CudaException(2));
  status.SetPayload("theirs", absl::Cord("bytes"));
  EXPECT_THAT(DOING(ENFORCE_OK(status)), Raises<CudaException>(HasCode(Code::kResourceExhausted)));
  EXPECT_EQ(StatusOf(DOING(ENFORCE_OK(status))), status);
}

TEST(AbslStatus, AnotherPayloadCostsTheErrorNothing) {
  absl::Status status = StatusOf(DOING(ENFORCE_EQ(1, 2, errors::InvalidType("rank"))));
  const Error before = Caught(DOING(ENFORCE_OK(status)));
  status.SetPayload("theirs", absl::Cord("bytes"));
  const Error after = Caught(DOING(ENFORCE_OK(status)));
  EXPECT_THAT(after, HasMessage("rank"));
  EXPECT_STREQ(after.what(), before.what());
  EXPECT_EQ(after.trace().address(0), before.trace().address(0));
  EXPECT_EQ(StatusOf(DOING(ENFORCE_OK(status))), status);
}

TEST(AbslStatus, WithAnotherPayloadASubclassIsTheCauseAndNoTripIsKept) {
  absl::Status status = StatusOf(DOING(throw ShapeError("rank")));
  status.SetPayload("theirs", absl::Cord("bytes"));
  const auto held = std::make_shared<int>();
  status.SetPayload("once", absl::MakeCordFromExternal("bytes", [held] {}));
  status = StatusOf(DOING(ENFORCE_OK(status)));
  status.ErasePayload("once");
  status = StatusOf(DOING(ENFORCE_OK(status)));
  EXPECT_EQ(held.use_count(), 1);
  const Error error = Caught(DOING(ENFORCE_OK(status)));
  EXPECT_THAT(error, HasMessage("rank"));
  EXPECT_THAT(DOING(std::rethrow_exception(error.cause())), Raises<ShapeError>());
}

TEST(AbslStatus, ANewCodeOrMessageCountsAndTheOriginalIsItsCause) {
  const absl::Status original = ToStatus(NotFoundError("model"));
  for (absl::Status changed : {absl::UnavailableError("retry"), absl::NotFoundError("重试")}) {
    original.ForEachPayload([&](absl::string_view url, const absl::Cord& payload) {
      changed.SetPayload(url, payload);
    });
    const Error error = Caught(DOING(ENFORCE_OK(changed)));
    EXPECT_THAT(error, HasCode(absl::IsNotFound(changed) ? Code::kNotFound : Code::kUnavailable));
    EXPECT_THAT(error.what(), HasSubstr(std::string(changed.message())));
    EXPECT_THAT(DOING(std::rethrow_exception(error.cause())), Raises(HasMessage("model")));
    EXPECT_EQ(ToStatus(error), changed);
  }
}

TEST(AbslStatus, ACopyOfItsBytesStillHasTheClass) {
  const absl::Status status = ToStatus(CudaException(700));
  absl::Status copy(status.code(), status.message());
  status.ForEachPayload([&](absl::string_view url, const absl::Cord& payload) {
    EXPECT_THAT(std::string(payload), Not(HasSubstr("tests/boundary")));
    copy.SetPayload(url, absl::Cord(absl::string_view(std::string(payload))));
  });
  EXPECT_THAT(DOING(ENFORCE_OK(copy)),
              Raises<CudaException>(testing::Property(&CudaException::is_sticky, true)));
}

TEST(AbslStatus, AValueIsUnwrapped) {
  using Result = absl::StatusOr<std::unique_ptr<int>>;
  EXPECT_EQ(*ENFORCE_VALUE(Result(std::make_unique<int>(3))), 3);
  absl::StatusOr<int> variable = 1;
  ENFORCE_VALUE(variable) = 2;
  EXPECT_EQ(*variable, 2);
  EXPECT_THAT(DOING(ENFORCE_VALUE(Result(absl::NotFoundError("none")))), Raises<NotFoundError>());
}

}  // namespace
}  // namespace enforce
