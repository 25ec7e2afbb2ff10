#include "enforce/c_api.h"

#include <memory>
#include <new>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "tests/support/caught.h"

#ifndef _WIN32
#include <pthread.h>
#endif

namespace enforce {
namespace {

using Status = std::unique_ptr<enforce_status, decltype(&enforce_status_free)>;
Status Cross(absl::FunctionRef<void()> code) { return {CatchToC(code), enforce_status_free}; }

struct ShapeError : InvalidArgumentError {
  using InvalidArgumentError::InvalidArgumentError;
};

TEST(C, AStatusHasAllOfTheError) {
  ENFORCE_CONTEXT("serving");
  const Status status = Cross([] {
    try {
      CudaException(700).Throw();
    } catch (...) {
      ENFORCE_THROW(errors::Unavailable("gone").CausedBy(std::current_exception()));
    }
  });
  EXPECT_EQ(enforce_status_code(status.get()), 10);
  EXPECT_STREQ(enforce_status_code_name(status.get()), "UnavailableError");
  EXPECT_THAT(enforce_status_message(status.get()), StartsWith("UnavailableError: gone (at "));
  EXPECT_STREQ(enforce_status_user_message(status.get()), "gone");
  EXPECT_STREQ(enforce_status_file(status.get()), __FILE__);
  EXPECT_EQ(enforce_status_note_count(status.get()), 1U);
  EXPECT_STREQ(enforce_status_note(status.get(), 0), "serving");
  EXPECT_STREQ(enforce_status_note(status.get(), 1), "");
  EXPECT_THAT(
      enforce_status_trace(status.get()),
      HasSubstr(!kHasLines ? "#0 "
                           : "c_api_test.cc:" + std::to_string(enforce_status_line(status.get()))));
  const enforce_status* const cause = enforce_status_cause(status.get());
  EXPECT_STREQ(enforce_status_vendor(cause), "CUDA runtime");
  EXPECT_EQ(enforce_status_native_code(cause), 700);
  EXPECT_STREQ(enforce_status_native_name(cause), "cudaErrorIllegalAddress");
  EXPECT_TRUE(enforce_status_is_sticky(cause));
  EXPECT_EQ(enforce_status_cause(cause), nullptr);
}

TEST(C, NullIsSuccess) {
  EXPECT_EQ(Cross([] {}), nullptr);
  EXPECT_EQ(enforce_status_code(nullptr), -1);
  EXPECT_STREQ(enforce_status_message(nullptr), "");
  EXPECT_STREQ(enforce_status_function(nullptr), "");
}

TEST(C, StandardExceptionsHaveTheirNaturalCategory) {
  const auto name = [](absl::FunctionRef<void()> code) {
    return std::string(enforce_status_code_name(Cross(code).get()));
  };
  EXPECT_EQ(name(DOING(throw std::bad_alloc())), "ResourceExhaustedError");
  EXPECT_EQ(name(DOING(std::vector<int>().at(0) = 1)), "OutOfRangeError");
  EXPECT_EQ(name(DOING(throw std::invalid_argument("x"))), "InvalidArgumentError");
  EXPECT_EQ(name(DOING(throw std::system_error(ENOENT, std::generic_category()))), "NotFoundError");
  EXPECT_EQ(name(DOING(throw 1)), "Error");
  const Status system = Cross(DOING(throw std::system_error(ENOENT, std::generic_category())));
  EXPECT_EQ(enforce_status_native_code(system.get()), ENOENT);
  EXPECT_STREQ(enforce_status_native_name(system.get()), "ENOENT");
}

TEST(C, AStatusFromCHasNoPlace) {
  const Status status(enforce_status_create(2, "from C"), enforce_status_free);
  EXPECT_STREQ(enforce_status_message(status.get()), "NotFoundError: from C");
}

TEST(C, TheOriginalIsThrownAgain) {
  EXPECT_THAT(DOING(ENFORCE_OK(CatchToC(DOING(throw ShapeError("rank"))))),
              Raises<ShapeError>(HasMessage("rank")));
  EXPECT_THROW(ENFORCE_OK(CatchToC([] { throw std::length_error("x"); })), std::length_error);
  EXPECT_THROW(ENFORCE_OK(CatchToC([] { throw 1; })), int);
  EXPECT_THAT(DOING(ENFORCE_OK(enforce_status_create(2, "from C"))),
              Raises<NotFoundError>(HasMessage("from C")));

  const auto with_text =
      DOING(ENFORCE_OK(CatchToC(DOING(CudaException(2).Throw())), "request %d", 7));
  EXPECT_THAT(with_text,
              Raises<CudaException>(HasMessage("request 7"), HasCode(Code::kResourceExhausted)));
  EXPECT_THAT(DOING(std::rethrow_exception(Caught(with_text).cause())), Raises<CudaException>());
}

TEST(C, ACancelledThreadEndsCleanly) {
#if defined(_WIN32)
  GTEST_SKIP() << "Windows cancels no thread";
#elif defined(__GLIBC__) && defined(_LIBCPP_VERSION)
  GTEST_SKIP() << "glibc cannot cancel a thread through any handler of libc++abi's";
#else
  pthread_t thread;
  pthread_create(
      &thread, nullptr,
      [](void*) -> void* {
        return CatchToC([] {
          pthread_cancel(pthread_self());
          pthread_testcancel();
        });
      },
      nullptr);
  void* result = nullptr;
  pthread_join(thread, &result);
  EXPECT_EQ(result, PTHREAD_CANCELED);
#endif
}

}  // namespace
}  // namespace enforce
