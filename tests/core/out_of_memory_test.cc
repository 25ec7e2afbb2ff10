// Replaces `malloc`, so it is a program of its own and cannot run under a sanitizer.

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "enforce/absl_status.h"
#include "enforce/c_api.h"
#include "enforce/json.h"
#include "enforce/report.h"
#include "enforce/return.h"
#include "enforce/trace.h"
#include "tests/support/caught.h"
#include "tests/support/wire.h"

namespace {

// The allocations numbered from `first_failure` to `last_failure` fail.
// They are atomic, since a compiler assumes that `operator new` reads no variable of ours.
std::atomic<std::int64_t> allocations{0};
std::atomic<std::int64_t> first_failure{0};
std::atomic<std::int64_t> last_failure{-1};

// libc++abi's demangler aborts if an allocation fails. The library only checks for room first.
bool MustNotFail(const void* code) {
  Dl_info info;
  if (dladdr(code, &info) == 0) return false;
  const bool is_new = info.dli_sname != nullptr && std::strncmp(info.dli_sname, "_Zn", 3) == 0;
  return std::strstr(info.dli_fname, "/libc++abi") != nullptr && !is_new;
}

__attribute__((always_inline)) inline bool ShouldFail() {
  ++allocations;
  if (allocations < first_failure || allocations > last_failure) return false;
  if (MustNotFail(__builtin_return_address(0))) return false;
  errno = ENOMEM;
  return true;
}

}  // namespace

// NOLINTBEGIN
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* malloc(std::size_t size) noexcept { return ShouldFail() ? nullptr : __libc_malloc(size); }
void* calloc(std::size_t count, std::size_t size) noexcept {
  return ShouldFail() ? nullptr : __libc_calloc(count, size);
}
void* realloc(void* old, std::size_t size) noexcept {
  return ShouldFail() ? nullptr : __libc_realloc(old, size);
}
}
// NOLINTEND

namespace enforce {
namespace {

constexpr std::int64_t kForever = INT32_MAX;

// Fails `count` allocations from the `first`, counted from 1. Returns whether it came to that.
bool WithFailures(std::int64_t first, std::int64_t count, absl::FunctionRef<void()> code) {
  allocations = 0;
  first_failure = first;
  last_failure = first + count - 1;
  code();
  last_failure = -1;
  return allocations >= first;
}

// The suite's name makes it run first, so that each child is the first to read the debug info.
TEST(OutOfMemoryDeathTest, AFailureInTheFirstReadIsNotRemembered) {
  const auto fail_and_read_again = [](std::int64_t first, std::int64_t count) {
    WithFailures(first, count, [] { StackTrace::Capture().ToString(); });
    const std::string text = StackTrace::Capture().ToString();
    _exit(text.find(kHasLines ? "out_of_memory_test.cc:" : "out_of_memory_test+0x") !=
                  std::string::npos
              ? 0
              : 1);
  };
  for (const std::int64_t count : {kForever, std::int64_t{1}}) {
    for (std::int64_t first = 1; first <= 150; ++first) {
      EXPECT_EXIT(fail_and_read_again(first, count), testing::ExitedWithCode(0), "")
          << count << " from " << first;
    }
  }
}

TEST(OutOfMemory, ANewHandlerMayReadATraceWhileOneIsBeingRead) {
  static int traces = 0;
  std::set_new_handler([] { traces += StackTrace::Capture().frames().empty() ? 0 : 1; });
  for (std::int64_t first = 1;; ++first) {
    const StackTrace trace = StackTrace::Capture();
    if (!WithFailures(first, 1, [&] { trace.frames(); })) break;
  }
  std::set_new_handler(nullptr);
  EXPECT_GT(traces, 0);
}

TEST(OutOfMemory, TheMessageSurvivesAnExhaustedHeap) {
  const std::vector<int> shape = {1 << 20, 1 << 20};
  Error error("not thrown");
  WithFailures(1, kForever, [&] {
    try {
      ENFORCE_NE(shape, shape, errors::ResourceExhausted("no room for %s", shape));
    } catch (const ResourceExhaustedError& caught) {
      error = caught;
    }
  });
  EXPECT_THAT(error, HasMessage("no room for [1048576, 1048576]"));
  EXPECT_THAT(Explanation(error), EndsWith("== [1048576, 1048576]"));
}

TEST(OutOfMemory, TheClassSurvivesWhenTheReserveIsGoneToo) {
  std::vector<Error> kept(100, Error("not thrown"));
  WithFailures(1, kForever, [&] {
    for (Error& error : kept) error = Caught(DOING(ENFORCE_THROW(errors::NotFound("text"))));
  });
  EXPECT_THAT(kept.front(), HasMessage("text"));
  EXPECT_THAT(kept.back(), HasCode(Code::kNotFound));
  EXPECT_STREQ(kept.back().what(), "NotFoundError");
  EXPECT_STREQ(kept.back().location().file, "");
}

TEST(OutOfMemory, CStillGetsAStatus) {
  std::vector<enforce_status*> statuses(100);
  WithFailures(1, kForever, [&] {
    for (enforce_status*& status : statuses)
      status = CatchToC([] { ENFORCE_THROW(errors::NotFound("text")); });
  });
  EXPECT_STREQ(enforce_status_user_message(statuses.front()), "text");
  EXPECT_STREQ(enforce_status_message(statuses.back()), "NotFoundError");
  for (enforce_status* status : statuses)
    EXPECT_THAT(DOING(ENFORCE_OK(status)), Raises<NotFoundError>());
}

TEST(OutOfMemory, ACheckThatReturnsStillHasItsCode) {
  const auto inner = []() -> enforce_status* {
    ENFORCE_EQ_OR_RETURN(std::string_view("a"), "b", errors::Of<std::out_of_range>("text"));
    return nullptr;
  };
  const auto outer = [&]() -> absl::Status {
    ENFORCE_OK_OR_RETURN(inner());
    return {};
  };
  for (const std::int64_t count : {kForever, std::int64_t{1}}) {
    absl::StatusCode code = absl::StatusCode::kOk;
    for (std::int64_t first = 1; WithFailures(first, count, [&] { code = outer().code(); });
         ++first)
      EXPECT_EQ(code, absl::StatusCode::kOutOfRange) << count << " from " << first;
  }
  std::vector<enforce_status*> statuses(100);
  WithFailures(1, kForever, [&] { std::generate(statuses.begin(), statuses.end(), inner); });
  for (enforce_status* status : statuses)
    EXPECT_THAT(ErrorOf(status).value(), HasCode(Code::kOutOfRange));
}

TEST(OutOfMemory, EachAllocationMayFailWhileAnErrorIsRaisedAndRead) {
  SetBacktraceMode(BacktraceMode::kShow);
  const std::string large(5000, 'x');
  const auto raise_and_read = [&] {
    try {
      ENFORCE_EQ(large, "y", errors::InvalidArgument("%s %.3Lf %s", 1, 1e300L, large));
    } catch (const InvalidArgumentError& error) {
      EXPECT_TRUE(std::string_view(error.what()).substr(0, 24) == "InvalidArgumentError: 1 ");
      EXPECT_LT(error.trace().frames().size(), 100U);
      EXPECT_LT(Report(error).size(), 100000U);
      EXPECT_LT(error.trace().ToString().size(), 100000U);
    }
  };
  for (const std::int64_t count : {kForever, std::int64_t{1}}) {
    // Reading debug info for the first time takes many thousands.
    for (std::int64_t first = 1; WithFailures(first, count, raise_and_read);) {
      first += first < 300 ? 1 : first / 4;
    }
  }
  EXPECT_EQ(Error("x").trace().frames().at(0).line, kHasLines ? __LINE__ : 0);
  SetBacktraceMode(BacktraceMode::kCapture);
}

TEST(OutOfMemory, EachAllocationMayFailWhileAnErrorCrosses) {
  const Error error = Caught(DOING(ENFORCE_EQ(
      1, 2,
      errors::ResourceExhausted("full").CausedBy(std::make_exception_ptr(CudaException(2))))));
  const std::string json = ToJson(error);
  const absl::Status status = ToStatus(error);
  const Wire wire = ToWire(error, true);
  const auto expect_its_class = [](const auto& crossed) {
    try {
      ENFORCE_OK(crossed);
      ADD_FAILURE();
    } catch (const ResourceExhaustedError&) {
    }
  };
  const auto cross = [&] {
    EXPECT_LE(ToJson(error, {false}).size(), json.size());
    expect_its_class(ToStatus(error));
    expect_its_class(ToWire(error, false));
    expect_its_class(status);
    expect_its_class(wire);
    try {
      FromJson(json);
    } catch (const std::bad_alloc&) {
    }
  };
  for (const std::int64_t count : {kForever, std::int64_t{1}}) {
    for (std::int64_t first = 1; WithFailures(first, count, cross);) ++first;
  }
}

}  // namespace
}  // namespace enforce
