// GoogleTest matchers for errors. When one does not match, the failure shows the whole error.
//
//   using enforce::matchers::HasMessage;
//   using enforce::matchers::Raises;
//
//   EXPECT_THAT([&] { Load("missing.onnx"); },
//               Raises<enforce::NotFoundError>(HasMessage(HasSubstr("missing.onnx"))));

#ifndef ENFORCE_TESTING_H_
#define ENFORCE_TESTING_H_

#include <gmock/gmock.h>

#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "enforce/code.h"
#include "enforce/error.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// GoogleTest prints values with these.
inline void PrintTo(Code code, std::ostream* out) { *out << CodeName(code); }
inline void PrintTo(const Operand& operand, std::ostream* out) {
  *out << operand.text << " = " << operand.value;
}

namespace internal {

template <class Member>
class ErrorMatcher {
 public:
  using is_gtest_matcher = void;
  using Get = Member (*)(const Error&);

  ErrorMatcher(const char* name, Get get, ::testing::Matcher<const Member&> matcher)
      : name_(name), get_(get), matcher_(std::move(matcher)) {}

  bool MatchAndExplain(const Error& error, ::testing::MatchResultListener* listener) const {
    const Member member = get_(error);
    *listener << "whose " << name_ << " is " << ::testing::PrintToString(member) << ":\n"
              << error.what();
    return matcher_.Matches(member);
  }

  void DescribeTo(std::ostream* out) const { matcher_.DescribeTo(&Introduce(*out)); }
  void DescribeNegationTo(std::ostream* out) const {
    matcher_.DescribeNegationTo(&Introduce(*out));
  }

 private:
  std::ostream& Introduce(std::ostream& out) const {
    return out << "is an error whose " << name_ << ' ';
  }

  const char* name_;
  Get get_;
  ::testing::Matcher<const Member&> matcher_;
};

}  // namespace internal

namespace matchers {

// Matches an `Error` by its `code()`.
inline internal::ErrorMatcher<Code> HasCode(::testing::Matcher<const Code&> code) {
  return {"code", [](const Error& error) { return error.code(); }, std::move(code)};
}

// Matches an `Error` by its `message()`, with a string or another matcher.
inline internal::ErrorMatcher<std::string> HasMessage(
    ::testing::Matcher<const std::string&> message) {
  return {"message", [](const Error& error) { return std::string(error.message()); },
          std::move(message)};
}

// Matches an `Error` by its `notes()`, as in `HasNotes(ElementsAre("loading"))`.
inline internal::ErrorMatcher<std::vector<std::string>> HasNotes(
    ::testing::Matcher<const std::vector<std::string>&> notes) {
  return {"list of notes",
          [](const Error& error) {
            return std::vector<std::string>(error.notes().begin(), error.notes().end());
          },
          std::move(notes)};
}

// Matches a function that throws a `Class` which all the `matchers` match.
template <class Class = Error, class... Matchers>
auto Raises(const Matchers&... matchers) {
  if constexpr (sizeof...(Matchers) == 0) {
    return ::testing::Throws<Class>();
  } else {
    return ::testing::Throws<Class>(::testing::AllOf(matchers...));
  }
}

}  // namespace matchers
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_TESTING_H_
