// Every form of check, with `co_await` in each place that can have one. GCC 12 mishandles a
// temporary in an aggregate there, so the sanitizers' builds of this file matter most.

#include <cerrno>
#include <exception>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "enforce/check.h"
#include "enforce/paddle.h"
#include "enforce/system.h"
#include "tests/support/caught.h"
#include "tests/support/task.h"

namespace enforce {
namespace {

#ifndef __cpp_impl_coroutine

TEST(Coroutine, Checks) { GTEST_SKIP() << "coroutines need C++20"; }

#else

std::string awaited;

// Suspends, and then yields the value. Each leaves its name in `awaited`.
template <class T>
class Later : public std::suspend_always {
 public:
  Later(char name, T value) : name_(name), value_(std::move(value)) {}
  T await_resume() {  // NOLINT(readability-identifier-naming)
    awaited += name_;
    return value_;
  }

 private:
  char name_;
  T value_;
};

// Too long to be held without the heap.
std::string Long(const char* text) { return text + std::string(30, '.'); }

template <class Body>
std::string WhatOf(Body body) {
  awaited.clear();
  std::string what;
  const Task task = body(what);
  while (!task.handle.done()) task.handle.resume();
  task.handle.destroy();
  return awaited + ": " + what;
}

#define AWAIT(name, ...) co_await Later(#name[0], __VA_ARGS__)

// `order` names the awaits that must happen.
#define EXPECT_CHECK(order, pattern, ...)            \
  EXPECT_THAT(WhatOf([](std::string& what) -> Task { \
                try {                                \
                  __VA_ARGS__;                       \
                } catch (const Error& error) {       \
                  what = error.what();               \
                }                                    \
                co_return;                           \
              }),                                    \
              ContainsPattern("^" order ": " pattern))

TEST(Coroutine, ACheckThatHoldsAwaitsEachOperandOnceAndNoMessage) {
  EXPECT_CHECK("a", "$", ENFORCE(AWAIT(a, true), "%d", AWAIT(m, 1)));
  EXPECT_CHECK("ab", "$", ENFORCE_EQ(AWAIT(a, 1), AWAIT(b, 1U), "%d", AWAIT(m, 1)));
  EXPECT_CHECK("ab", "$",
               ENFORCE_EQ(AWAIT(a, Long("x")), AWAIT(b, Long("x")), AWAIT(m, Long("m"))));
  EXPECT_CHECK("abc", "$",
               ENFORCE_NEAR(AWAIT(a, 1.0), AWAIT(b, 1.0), AWAIT(c, 0.5), AWAIT(m, "m")));
  EXPECT_CHECK("ab", "$", ENFORCE_INDEX(AWAIT(a, 1), AWAIT(b, 2), AWAIT(m, "m")));
  EXPECT_CHECK("a", "$", ENFORCE_OK(AWAIT(a, std::error_code()), "%d", AWAIT(m, 1)));
  EXPECT_CHECK("a", "$", CHECK(AWAIT(a, true)) << AWAIT(m, 1));
  EXPECT_CHECK("ab", "$", CHECK_LT(AWAIT(a, 1), AWAIT(b, 2)) << AWAIT(m, 1));
  EXPECT_CHECK("ab", "$", PADDLE_ENFORCE_LT(AWAIT(a, 1), AWAIT(b, 2), "%d", AWAIT(m, 1)));
}

TEST(Coroutine, AwaitInAnOperand) {
  EXPECT_CHECK("a", "Error: text 7", ENFORCE(AWAIT(a, false), "text %d", 7));
  EXPECT_CHECK("ab", "Error: text.*\n.*3 != 4", ENFORCE_EQ(AWAIT(a, 3), AWAIT(b, 4), "text"));
  EXPECT_CHECK("b", "NotFoundError: 7.*\n.*\"x[.]*\" != \"y",
               ENFORCE_EQ(Long("x"), AWAIT(b, Long("y")), errors::NotFound("%d", 7)));
  EXPECT_CHECK("a", "Error: check failed.*\n.*\"x[.]*\" != \"y\"",
               ENFORCE_EQ(AWAIT(a, Long("x")), "y"));
  EXPECT_CHECK("ab", "Error: text.*\n.*1 and 3",
               ENFORCE_NEAR(AWAIT(a, 1.0), AWAIT(b, 3), 0.5, "text"));
  EXPECT_CHECK("a", "Error: text", ENFORCE_NOT_NULL(AWAIT(a, static_cast<int*>(nullptr)), "text"));
  EXPECT_CHECK("ab", "OutOfRangeError: text.*\n.*index 2 for size 1",
               ENFORCE_INDEX(AWAIT(a, 2), AWAIT(b, 1), "text"));
  EXPECT_CHECK("a", "OutOfRangeError.*\n.*300", ENFORCE_NARROW(signed char, AWAIT(a, 300)));
  EXPECT_CHECK("a", "NotFoundError: text", ENFORCE_ERRNO(AWAIT(a, ENOENT), "text"));
}

TEST(Coroutine, AwaitInAMessage) {
  EXPECT_CHECK("m", "Error: read 3 ", ENFORCE_THROW("read %d", AWAIT(m, 3)));
  EXPECT_CHECK("m", "Error: x[.]* ", ENFORCE_THROW(AWAIT(m, Long("x"))));
  EXPECT_CHECK("m", "NotFoundError: x ", ENFORCE_THROW(AWAIT(m, errors::NotFound("x"))));
  EXPECT_CHECK("m", "NotFoundError: a 3 ", ENFORCE(false, errors::NotFound("a ") << AWAIT(m, 3)));
  EXPECT_CHECK("m", "Error: 1 2 3 4 x[.]* ",
               ENFORCE(false, "%d %d %d %d %s", 1, 2, 3, 4, AWAIT(m, Long("x"))));
  EXPECT_CHECK("am", "Error: x[.]* .*\n.*3 != 4",
               ENFORCE_EQ(AWAIT(a, 3), 4, "%s", AWAIT(m, Long("x"))));
  EXPECT_CHECK("am", "NotFoundError: 7 .*\n.*\"x[.]*\" != \"y",
               ENFORCE_EQ(AWAIT(a, Long("x")), Long("y"), errors::NotFound("%d", AWAIT(m, 7))));
  EXPECT_CHECK("m", "Error: 7 .*\n.*1 and 3", ENFORCE_NEAR(1, 3, 1, "%d", AWAIT(m, 7)));
  EXPECT_CHECK("m", "OutOfRangeError: 7 .*\n.*index 2", ENFORCE_INDEX(2, 1, "%d", AWAIT(m, 7)));
  EXPECT_CHECK("m", "NotFoundError: 7 ", ENFORCE_ERRNO(ENOENT, "%d", AWAIT(m, 7)));
  EXPECT_CHECK("m", "$", ENFORCE_CONTEXT("%s", AWAIT(m, Long("x"))));
}

TEST(Coroutine, AwaitInAStream) {
  EXPECT_CHECK("am", "FatalError: x[.]*7 ", CHECK(AWAIT(a, false)) << AWAIT(m, Long("x")) << 7);
  EXPECT_CHECK("abm", "FatalError: a 7 .*\n.*3 != 4",
               CHECK_EQ(AWAIT(a, 3), AWAIT(b, 4)) << "a " << AWAIT(m, 7));
  EXPECT_CHECK("am", "FatalError: 7 .*\n.*\"x[.]*\" != \"y",
               ENFORCE_CHECK_EQ(AWAIT(a, Long("x")), Long("y")) << AWAIT(m, 7));
  EXPECT_CHECK("am", "FatalError: 7 .*\n.*1 and 3", CHECK_NEAR(AWAIT(a, 1), 3, 1) << AWAIT(m, 7));
  EXPECT_CHECK("am", "FatalError: 7 ",
               CHECK_NOT_NULL(AWAIT(a, static_cast<int*>(nullptr))) << AWAIT(m, 7));
}

TEST(Coroutine, AwaitInPaddlesMacros) {
  EXPECT_CHECK("am", ".NotFound. 7\n.*:3 != 4:4",
               PADDLE_ENFORCE_EQ(AWAIT(a, 3), 4, common::errors::NotFound("%d", AWAIT(m, 7))));
  EXPECT_CHECK("a", ".NotFound. text\n.*:x[.]* != ",
               PADDLE_ENFORCE_EQ(AWAIT(a, Long("x")), Long("y"), common::errors::NotFound("text")));
  EXPECT_CHECK("m", "[(][)] x[.]* ", PADDLE_THROW("%s", AWAIT(m, Long("x"))));
  EXPECT_CHECK("am", "x[.]*7\n", PD_CHECK(AWAIT(a, false), AWAIT(m, Long("x")), 7));
}

#endif

}  // namespace
}  // namespace enforce
