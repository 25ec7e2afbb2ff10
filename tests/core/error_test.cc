#include "enforce/error.h"

#include <exception>
#include <future>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <type_traits>
#include <typeinfo>
#include <vector>

#include "enforce/trace.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

struct ShapeError : InvalidArgumentError {
  using InvalidArgumentError::InvalidArgumentError;
};

struct RankError : ShapeError {
  explicit RankError(int wrong_rank) : ShapeError("wrong rank"), rank(wrong_rank) {}
  int rank;
};

static_assert(std::is_nothrow_copy_constructible_v<ShapeError>);
static_assert(std::is_nothrow_copy_assignable_v<NotFoundError>);

template <class Class>
void ExpectCategory(const Message& message, int number, const std::string& name) {
  const auto code = static_cast<Code>(number);
  EXPECT_EQ(CodeName(code), name);
  EXPECT_THAT(DOING(ENFORCE_THROW(message)), Raises<Class>(HasCode(code), HasMessage("n1")));
  EXPECT_THAT(Class("text").what(), StartsWith(name + ": text (at error_test.cc:"));
  EXPECT_THAT(DOING(ENFORCE_THROW(errors::WithCode(code, "text"))), Raises<Class>(HasCode(code)));
}

TEST(Hierarchy, EachCategoryHasACodeAClassAndAFactory) {
  ExpectCategory<Error>(errors::Unknown("n%d", 1), 0, "Error");
  ExpectCategory<InvalidArgumentError>(errors::InvalidArgument("n%d", 1), 1,
                                       "InvalidArgumentError");
  ExpectCategory<NotFoundError>(errors::NotFound("n%d", 1), 2, "NotFoundError");
  ExpectCategory<OutOfRangeError>(errors::OutOfRange("n%d", 1), 3, "OutOfRangeError");
  ExpectCategory<AlreadyExistsError>(errors::AlreadyExists("n%d", 1), 4, "AlreadyExistsError");
  ExpectCategory<ResourceExhaustedError>(errors::ResourceExhausted("n%d", 1), 5,
                                         "ResourceExhaustedError");
  ExpectCategory<PreconditionNotMetError>(errors::PreconditionNotMet("n%d", 1), 6,
                                          "PreconditionNotMetError");
  ExpectCategory<PermissionDeniedError>(errors::PermissionDenied("n%d", 1), 7,
                                        "PermissionDeniedError");
  ExpectCategory<ExecutionTimeoutError>(errors::ExecutionTimeout("n%d", 1), 8,
                                        "ExecutionTimeoutError");
  ExpectCategory<UnimplementedError>(errors::Unimplemented("n%d", 1), 9, "UnimplementedError");
  ExpectCategory<UnavailableError>(errors::Unavailable("n%d", 1), 10, "UnavailableError");
  ExpectCategory<FatalError>(errors::Fatal("n%d", 1), 11, "FatalError");
  ExpectCategory<ExternalError>(errors::External("n%d", 1), 12, "ExternalError");
  ExpectCategory<InvalidTypeError>(errors::InvalidType("n%d", 1), 13, "InvalidTypeError");
  ExpectCategory<CancelledError>(errors::Cancelled("n%d", 1), 14, "CancelledError");
}

TEST(Hierarchy, ANumberThatIsNoCodeIsUnknown) {
  for (const int number : {-1, 15, 258}) {
    EXPECT_THAT(DOING(ENFORCE_THROW(errors::WithCode(static_cast<Code>(number), "n%d", 1))),
                Raises(HasCode(Code::kUnknown), HasMessage("n1")));
  }
}

TEST(Hierarchy, AUsersClassIsRaisedAndConstructedLikeOurs) {
  EXPECT_THAT(DOING(ENFORCE_EQ(1, 2, errors::Of<ShapeError>("rank %d", 2))),
              Raises<ShapeError>(HasCode(Code::kInvalidArgument), HasMessage("rank 2")));
  const ShapeError error("text");
  EXPECT_EQ(error.location().line, __LINE__ - 1);
  EXPECT_STREQ(error.location().function,
               *SourceLocation::Current().function != '\0' ? "TestBody" : "");
  EXPECT_FALSE(error.trace().empty());
  EXPECT_THAT(DOING(throw RankError(3)), Raises<InvalidArgumentError>(HasMessage("wrong rank")));
}

TEST(Error, DescribesTheCheck) {
  const std::vector<int> a = {2, 3};
  const int line = __LINE__ + 1;
  const Error error = Caught(DOING(ENFORCE_EQ(a[1], 4, errors::InvalidArgument("bad %s", a))));
  EXPECT_EQ(error.what(),
            "InvalidArgumentError: bad [2, 3] (at error_test.cc:" + std::to_string(line) +
                ")\n  Expected a[1] == 4, but received 3 != 4");
  EXPECT_STREQ(error.location().file, __FILE__);
  EXPECT_EQ(error.location().line, line);
  EXPECT_STREQ(error.location().function, "operator()");
  EXPECT_EQ(error.condition(), "a[1] == 4");
  EXPECT_THAT(error.operands(),
              ElementsAre(testing::FieldsAre("a[1]", "3"), testing::FieldsAre("4", "4")));
  EXPECT_THAT(error, HasNotes(IsEmpty()));
  EXPECT_FALSE(error.cause());
}

TEST(Error, OwnsItsText) {
  std::string text(100, 'a');
  std::string file = "some/file.cc";
  Error copy("other");
  copy = NotFoundError(text, {file.c_str(), 3, file.c_str()});
  text.assign(100, 'b');
  file.assign(12, 'c');
  EXPECT_THAT(copy, HasMessage(std::string(100, 'a')));
  EXPECT_STREQ(copy.location().file, "some/file.cc");
}

TEST(Error, KeepsItsCause) {
  const std::exception_ptr cause = std::make_exception_ptr(std::runtime_error("disk"));
  EXPECT_EQ(Caught(DOING(ENFORCE_THROW(errors::Unavailable("n%d", 1).CausedBy(cause)))).cause(),
            cause);
  EXPECT_THAT(DOING(ENFORCE(false, errors::Of<ShapeError>().CausedBy(cause))),
              Raises<ShapeError>());
}

TEST(Error, CrossesThreadsWithItsClassAndTrace) {
  std::uintptr_t first_address = 0;
  std::future<void> result = std::async(std::launch::async, [&] {
    try {
      ENFORCE_THROW(errors::Of<ShapeError>("far away"));
    } catch (const Error& error) {
      first_address = error.trace().address(0);
      throw;
    }
  });
  result.wait();
  try {
    result.get();
    FAIL();
  } catch (const ShapeError& error) {
    EXPECT_EQ(error.trace().address(0), first_address);
  }
}

class Mode : public testing::Test {
  void TearDown() override { SetBacktraceMode(BacktraceMode::kCapture); }
};

TEST_F(Mode, ChoosesWhetherATraceIsTakenAndShown) {
  EXPECT_THAT(Error("x").what(), Not(HasSubstr("#0")));
  SetBacktraceMode(BacktraceMode::kOff);
  EXPECT_TRUE(Error("x").trace().empty());
  EXPECT_THAT(Error("x").trace().frames(), IsEmpty());
  SetBacktraceMode(BacktraceMode::kShow);
  EXPECT_THAT(Error("x").what(), HasSubstr("\n#0 "));
  SKIP_WITHOUT_NAMES();
  EXPECT_THAT(Error("x").what(), HasSubstr("\n#0 enforce::(anonymous namespace)::Mode_"));
}

TEST_F(Mode, ManyThreadsMayReadOneError) {
  SetBacktraceMode(BacktraceMode::kShow);
  const Error error("shared");
  std::vector<std::future<std::string>> texts(8);
  for (auto& text : texts) {
    text = std::async(std::launch::async,
                      [&] { return Error(error).what() + error.trace().frames().at(0).function; });
  }
  for (auto& text : texts) {
    const std::string read = text.get();
    EXPECT_EQ(read, error.what() + error.trace().frames().at(0).function);
  }
}

TEST(Matchers, AFailureShowsTheActualError) {
  testing::StringMatchResultListener listener;
  EXPECT_FALSE(testing::ExplainMatchResult(Raises(HasCode(Code::kNotFound)),
                                           DOING(ENFORCE_LT(2, 1, "too big")), &listener));
  EXPECT_THAT(listener.str(), HasSubstr("Error: too big (at error_test.cc:"));
  EXPECT_THAT(listener.str(), HasSubstr("but received 2 >= 1"));
}

TEST(Error, AVeryLongChainOfCausesIsFreed) {
  const auto root = std::make_shared<int>();
  std::exception_ptr chain = std::make_exception_ptr(root);
  for (int i = 0; i < 100000; ++i) {
    try {
      ENFORCE_THROW(errors::Unavailable("again").CausedBy(chain));
    } catch (...) {
      chain = std::current_exception();
    }
  }
  chain = nullptr;
  EXPECT_EQ(root.use_count(), 1);
}

}  // namespace
}  // namespace enforce
