#include "enforce/report.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "enforce/json.h"
#include "enforce/system.h"
#include "tests/support/caught.h"

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace enforce {
namespace {

std::size_t Count(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

struct ShapeError : InvalidArgumentError {
  using InvalidArgumentError::InvalidArgumentError;
};

TEST(Report, HasTheErrorTheSourceAndTheTrace) {
  ENFORCE_CONTEXT("testing");
  try {
    ENFORCE_EQ(1, 2, errors::Of<ShapeError>("bad"));  // This very line.
  } catch (const std::exception& error) {
    EXPECT_THAT(Report(error),
                StartsWith(std::string(error.what()) +
                           "\n  Thrown as enforce::(anonymous namespace)::ShapeError\n\n"));
    EXPECT_THAT(Report(error), ContainsPattern(">  +[0-9]+ \\| [^\n]*This very line"));
    EXPECT_THAT(Report(error, {false}), Not(HasSubstr(" | ")));
    EXPECT_THAT(Report(error, {false, 1}),
                ContainsPattern("\n  #0 [^\n]*\n  \\.\\.\\. [0-9]+ more\n$"));
    SKIP_WITHOUT_NAMES();
    EXPECT_THAT(Report(error), HasSubstr("\n\n  #0 enforce::"));
  }
}

TEST(Report, LeavesOutSourceThatIsMissingOrNewerThanTheProgram) {
  const std::string path =
      testing::TempDir() + "enforce_source_" + std::to_string(std::random_device()());
  const Error error("text", {path.c_str(), 1, "F"});
  EXPECT_THAT(Report(error), Not(HasSubstr(" | ")));
  std::ofstream(path, std::ios::binary) << "\xEF\xBB\xBFone\r\ntwo";
  const auto date = [&](int hours_from_now) {
    std::filesystem::last_write_time(
        path, std::filesystem::file_time_type::clock::now() + std::chrono::hours(hours_from_now));
  };
  date(-100000);
  EXPECT_THAT(Report(error), HasSubstr(">    1 | one\n       2 | two\n"));
  date(1);
  EXPECT_THAT(Report(error), Not(HasSubstr(" | ")));
  std::remove(path.c_str());
}

TEST_NOINLINE void ThrowThreeDeep() {
  try {
    try {
      try {
        throw 42;  // NOLINT
      } catch (...) {
        ENFORCE_THROW(errors::NotFound("root").CausedBy(std::current_exception()));
      }
    } catch (...) {
      std::throw_with_nested(std::runtime_error("middle"));
    }
  } catch (...) {
    ENFORCE_THROW(errors::Unavailable("top").CausedBy(std::current_exception()));
  }
}

TEST(Report, FollowsCausesAndShowsSharedFramesOnce) {
  const std::string report = Report(Caught(ThrowThreeDeep), {false});
  EXPECT_THAT(report,
              ContainsPattern("^UnavailableError: top.*Caused by std::runtime_error: middle.*"
                              "Caused by NotFoundError: root.*more, as above.*"
                              "Caused by an exception of type int"));
  EXPECT_EQ(Count(report, " main "), 1U) << report;
}

TEST(Report, ALongOneEndsWithItsHeadline) {
  const Error error("first" + std::string(30, '\n') + "last");
  EXPECT_THAT(Report(error), EndsWith("\n\nError: first\n"));
}

void Ping(int depth);
TEST_NOINLINE void Pong(int depth) {
  Ping(depth);
  Escape();
}
TEST_NOINLINE void Ping(int depth) {
  ENFORCE_GT(depth, 0);
  Pong(depth - 1);
  Escape();
}

TEST(Report, FoldsRecursionAndTheStandardLibrary) {
  EXPECT_THAT(Report(Caught(DOING(Ping(50)))),
              ContainsPattern("the 2 frames above repeat 49 more times"));
  SKIP_WITHOUT_NAMES();
  SKIP_WITHOUT_LINES();
  std::vector<int> numbers(100);
  const auto sort =
      DOING(std::sort(numbers.begin(), numbers.end(), [](int, int) -> bool { ENFORCE_THROW(); }));
  EXPECT_THAT(Report(Caught(sort)),
              ContainsPattern("frames in the standard library\n  [^\n]*std::sort<"));
}

template <class T>
struct Expression {
  TEST_NOINLINE bool operator<(int limit) const {
    ENFORCE_GT(limit, 0);
    return true;
  }
};

namespace framework {

template <int kDepth>
TEST_NOINLINE std::vector<int> Dispatch() {
  if constexpr (kDepth == 0)
    ENFORCE_THROW("deep");
  else
    Dispatch<kDepth - 1>();
  return Escape(), std::vector<int>();
}

}  // namespace framework

TEST(Report, FoldsAFrameworksFrames) {
  SKIP_WITHOUT_LINES();
  const Error error = Caught(DOING(framework::Dispatch<5>()));
  const std::string_view prefixes = "other::, enforce::(anonymous namespace)::framework::";
  for (const std::string& text :
       {Report(error, {false, 64, prefixes}), ToJson(error, {true, kMaxJsonBytes, prefixes})}) {
    EXPECT_THAT(text, ContainsPattern("\\.\\.\\. 5 frames in libraries.{1,4}#5 [^#]*Dispatch<5>"));
    EXPECT_THAT(text, HasSubstr("FoldsAFrameworksFrames"));
  }
  EXPECT_THAT(Report(error, {false, 64, "std::vector"}), HasSubstr("Dispatch<3>"));
  const Error remote = Caught(
      DOING(std::rethrow_exception(FromJson(ToJson(error, {true, kMaxJsonBytes, prefixes})))));
  EXPECT_THAT(Report(remote), ContainsPattern("remote trace.:\n  #5 "));
}

TEST(Report, ShortensLongNames) {
  SKIP_WITHOUT_NAMES();
  using Long = std::vector<std::vector<std::vector<std::vector<std::vector<std::vector<int>>>>>>;
  const std::string report = Report(Caught(DOING(EXPECT_TRUE(Expression<Long>() < 0))), {false});
  EXPECT_THAT(report, ContainsPattern(
                          "#0 enforce::Expression<[^\n]{0,60}\\.\\.\\.[^\n]{0,60}>::operator<"));
  EXPECT_THAT(report, Not(HasSubstr("anonymous")));
}

TEST(Report, TextCannotSteerATerminal) {
  const Error error(std::string("a\x1b[2J\r\0b\xC2\x9B\xC2\xB5", 12));
  EXPECT_THAT(Report(error), StartsWith(R"(Error: a\x1b[2J\x0d\x00b\xc2\x9bµ (at )"));
}

#ifndef _WIN32
std::string PrintToTerminal(const std::exception& error) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  ENFORCE_POSIX(terminal);
  ENFORCE_POSIX(unlockpt(terminal));
  std::FILE* const out = fdopen(open(ptsname(terminal), O_WRONLY | O_NOCTTY), "w");
  PrintReport(error, out);
  std::string text(100, '\0');
  text.resize(ENFORCE_NARROW(std::size_t, read(terminal, text.data(), text.size())));
  std::fclose(out);
  close(terminal);
  return text;
}

TEST(Report, HasColourOnlyOnATerminalThatWantsIt) {
  const std::runtime_error error("text");
  unsetenv("NO_COLOR");
  EXPECT_THAT(PrintToTerminal(error), StartsWith("\x1b[31mstd::runtime_error:"));
  testing::internal::CaptureStderr();
  PrintReport(error);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "std::runtime_error: text\n");
  setenv("NO_COLOR", "1", 1);
  EXPECT_THAT(PrintToTerminal(error), StartsWith("std::runtime_error: text"));
}
#else
TEST(Report, HasColourOnlyOnATerminalThatWantsIt) { GTEST_SKIP() << "it needs a pseudo-terminal"; }
#endif

}  // namespace
}  // namespace enforce
