#ifndef ENFORCE_TESTS_SUPPORT_CAUGHT_H_
#define ENFORCE_TESTS_SUPPORT_CAUGHT_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "enforce/enforce.h"
#include "enforce/testing.h"
#include "tests/support/platform.h"

namespace enforce {

using namespace matchers;  // NOLINT(google-build-using-namespace)
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

// The error that `code` throws.
inline Error Caught(absl::FunctionRef<void()> code) {
  try {
    code();
  } catch (const Error& error) {
    return error;
  }
  ADD_FAILURE() << "nothing was thrown";
  return Error("nothing was thrown");
}

inline bool Fails(absl::FunctionRef<void()> code) {
  try {
    code();
  } catch (const Error&) {
    return true;
  }
  return false;
}

// What `what()` says after its first line.
inline std::string Explanation(const Error& error) {
  const std::string_view what = error.what();
  const std::size_t newline = what.find("\n  ");
  return std::string(newline == std::string_view::npos ? "" : what.substr(newline + 3));
}

}  // namespace enforce

// A statement as a function, for `Caught`, `Fails` and `Raises`.
#define DOING(...) [&] { __VA_ARGS__; }

#endif  // ENFORCE_TESTS_SUPPORT_CAUGHT_H_
