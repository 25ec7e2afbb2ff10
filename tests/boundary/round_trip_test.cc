// Seeded random errors through every crossing.

#include <exception>
#include <functional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/cord.h"
#include "enforce/absl_status.h"
#include "enforce/c_api.h"
#include "enforce/json.h"
#include "tests/support/caught.h"
#include "tests/support/wire.h"

namespace enforce {
namespace {

// Valid UTF-8, with what a format, JSON or a terminal would take for its own.
std::string RandomText(std::mt19937& random) {
  const std::vector<std::string> pieces = {"a",          " ",  "%s",   "%n",      "\"",
                                           "\\",         "\n", "\x1b", {'\0'},    "é",
                                           "\U0001F525", "{",  "/",    "\\u0000", "#0 f at x:1"};
  std::string text;
  for (auto count = random() % 8; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

void RaiseRandomly(std::mt19937& random, const std::exception_ptr& cause) {
  const std::string text = RandomText(random);
  if (random() % 3 == 0) {
    ENFORCE_CONTEXT("noting %s", text);
    RaiseRandomly(random, cause);
  }
  const auto code = static_cast<Code>(random() % 15);
  const int number = static_cast<int>(random() % 720);
  switch (random() % 6) {
    case 0:
      CudaException(number).Throw();
    case 1:
      OrtException(number % 17, text).Throw();
    case 2:
      ENFORCE_NE(text, text, errors::WithCode(code).CausedBy(cause));
      break;
    case 3:
      ENFORCE_INDEX(-number - 1, 3U, errors::WithCode(code, text).CausedBy(cause));
      break;
    default:
      ENFORCE_THROW(errors::WithCode(code, "%s %d", text, number).CausedBy(cause));
  }
}

// All that a handler can tell about what `code` throws, but for folders and traces.
std::string Observe(const std::function<void()>& code) {
  std::ostringstream out;
  try {
    code();
  } catch (const Error& error) {
    const std::string_view file = error.location().file;
    out << typeid(error).name() << '|' << error.what() << '|' << error.message() << '|'
        << error.condition() << '|' << file.substr(file.rfind('/') + 1) << error.location().line
        << error.location().function;
    for (const Operand& operand : error.operands()) out << '|' << operand.text << operand.value;
    for (const std::string_view note : error.notes()) out << '|' << note;
    if (const auto* const vendor = dynamic_cast<const VendorError*>(&error)) {
      out << '|' << vendor->vendor() << vendor->native_code() << vendor->native_name();
    }
    if (error.cause()) out << '\n' << Observe(DOING(std::rethrow_exception(error.cause())));
  }
  return out.str();
}

absl::Status AsInAnotherProcess(const absl::Status& status) {
  absl::Status copy(status.code(), status.message());
  status.ForEachPayload([&](absl::string_view url, const absl::Cord& payload) {
    copy.SetPayload(url, absl::Cord(absl::string_view(std::string(payload))));
  });
  return copy;
}

TEST(RoundTrip, EachCrossingGivesTheSameError) {
  SetBacktraceMode(BacktraceMode::kOff);  // Three traces would not fit a gRPC status.
  std::mt19937 random(9);
  for (int round = 0; round < 300; ++round) {
    std::exception_ptr thrown;
    for (auto links = 1 + random() % 3; links > 0; --links) {
      try {
        RaiseRandomly(random, thrown);
      } catch (...) {
        thrown = std::current_exception();
      }
    }
    const auto raise = DOING(std::rethrow_exception(thrown));
    const Error error = Caught(raise);
    const std::string expected = Observe(raise);
    ASSERT_EQ(Observe(DOING(ENFORCE_OK(CatchToC(raise)))), expected);
    ASSERT_EQ(Observe(DOING(ENFORCE_OK(ToStatus(error)))), expected);
    ASSERT_EQ(Observe(DOING(ENFORCE_OK(AsInAnotherProcess(ToStatus(error))))), expected);
    ASSERT_EQ(Observe(DOING(std::rethrow_exception(FromJson(ToJson(error))))), expected);
    ASSERT_EQ(Observe(DOING(ENFORCE_OK(ToWire(error, true)))), expected);
  }
  SetBacktraceMode(BacktraceMode::kCapture);
}

TEST(RoundTrip, AMessageThatIsNotUtf8IsNotTakenForAChangedOne) {
  EXPECT_THAT(DOING(ENFORCE_OK(AsInAnotherProcess(ToStatus(Error("a\xFFz"))))),
              Raises(HasMessage("a\uFFFDz")));
}

}  // namespace
}  // namespace enforce
