#include <cerrno>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/core/syntax.h"
#include "tests/support/caught.h"
#include "tests/support/task.h"

namespace enforce {
namespace {

TEST(Evaluation, OperandsOnceAndTheMessageOnlyOnFailure) {
  int operands = 0;
  int messages = 0;
  ENFORCE(++operands == 1, "%d", ++messages);
  ENFORCE_EQ(++operands, 2, errors::Fatal("%d", ++messages));
  ENFORCE_NEAR(++operands, 3, 0, "%d", ++messages);
  ENFORCE_INDEX(++operands, 5, "%d", ++messages);
  ENFORCE_NOT_NULL(&++operands, "%d", ++messages);
  EXPECT_EQ(ENFORCE_NARROW(char, ++operands), 6);
  EXPECT_EQ(messages, 0);
  EXPECT_THAT(DOING(ENFORCE_LT(++operands, 0, "%d", ++messages)), Raises(HasMessage("1")));
  EXPECT_EQ(operands, 7);
}

class Pinned {
 public:
  explicit Pinned(int value) : value_(value) {}
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;

  bool operator==(const Pinned& other) const { return value_ == other.value_; }
  friend std::ostream& operator<<(std::ostream& out, const Pinned& self) {
    errno = EIO;
    return out << self.value_;
  }

 private:
  int value_;
};

TEST(Evaluation, ClassesAreNeverCopied) {
  const Error error = Caught(DOING(ENFORCE_EQ(Pinned(1), Pinned(2), "%s", Pinned(3))));
  EXPECT_THAT(error, HasMessage("3"));
  EXPECT_THAT(Explanation(error), EndsWith("1 != 2"));
}

TEST(Evaluation, NothingDangles) {
  const auto names = [] { return std::vector<std::string>{std::string(40, 'a')}; };
  const std::string expected = '"' + names()[0] + R"(" != "b")";
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(names()[0], "b")))), HasSubstr(expected));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_CHECK_EQ(names()[0], "b") << 1))),
              HasSubstr(expected));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_CHECK_EQ(names()[0].c_str(), "b")))),
              HasSubstr(expected));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(*std::make_unique<int>(1), 2)))),
              EndsWith("1 != 2"));
  EXPECT_THAT(DOING(ENFORCE_THROW("%s", names()[0].c_str())), Raises(HasMessage(names()[0])));
}

TEST(Evaluation, TheMessageSeesTheOperandsErrnoAndCannotChangeThem) {
  errno = ENOENT;
  EXPECT_THAT(DOING(ENFORCE_EQ(Pinned(1), Pinned(2), "%d", errno)),
              Raises(HasMessage(std::to_string(ENOENT))));
  std::string text = "before";
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(text, "", "%s", text = "after")))),
              HasSubstr("before"));
  auto owner = std::make_unique<std::string>(40, 'a');
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_CHECK_EQ(*owner, "") << (owner = nullptr)))),
              HasSubstr("aaaa"));
}

// LeakSanitizer sees to the operands' text.
TEST(Evaluation, AMessageMayThrow) {
  const std::vector<int> empty;
  EXPECT_THROW(ENFORCE_EQ(Pinned(1), Pinned(2), "%d", empty.at(0)), std::out_of_range);
  EXPECT_THROW(ENFORCE_CHECK_EQ(Pinned(1), Pinned(2)) << empty.at(0), std::out_of_range);
}

#if defined(__cpp_impl_coroutine)
Task AwaitInOperands(int* awaits) {
  struct Count : std::suspend_never {
    int await_resume() const { return ++*counter; }  // NOLINT(readability-identifier-naming)
    int* counter;
  };
  Count count = {{}, awaits};
  ENFORCE_EQ(co_await count, 1);
  ENFORCE_CHECK_EQ(2, co_await count);
}

TEST(Evaluation, AnOperandMayAwait) {
  int awaits = 0;
  AwaitInOperands(&awaits).handle.destroy();
  EXPECT_EQ(awaits, 2);
}
#endif

TEST(Syntax, TheMacrosWorkInAwkwardPlaces) {
  EXPECT_EQ(syntax::Unbraced(2), 2);
  EXPECT_EQ(syntax::Unbraced(3), -1);
  EXPECT_THAT(DOING(syntax::Constant(1, "z")), Raises<NotFoundError>(HasMessage("no z")));
  EXPECT_THAT(Caught(DOING(syntax::EndsInThrow(0))).what(), StartsWith("Error: no message (at"));
  EXPECT_THAT(DOING(syntax::EndsInFalse(2)), Raises<UnimplementedError>());
  EXPECT_THAT(DOING(syntax::Nested(0)), Raises(HasMessage("outer")));
  EXPECT_THAT(DOING(syntax::Nested(2)), Raises<NotFoundError>(HasMessage("inner")));
  syntax::AwkwardOperands({'a', 3, 2, {}, nullptr, 0});
  EXPECT_THAT(DOING(syntax::AwkwardOperands({'a', 4, 2, {}, nullptr, 0})),
              Raises(HasMessage("4 2")));
}

}  // namespace
}  // namespace enforce
