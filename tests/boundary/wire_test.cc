#include "tests/support/wire.h"

#include <stdexcept>
#include <string>

#include "enforce/absl_status.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

Wire Send(absl::FunctionRef<void()> code, bool internals = true) {
  try {
    code();
  } catch (const std::exception& exception) {
    return ToWire(exception, internals);
  }
  return {};
}

TEST(Wire, TheMessageServesAPeerWithoutEnforce) {
  EXPECT_THAT(Send(DOING(ENFORCE_EQ(3, 4))).message, HasSubstr("received 3 != 4"));
  EXPECT_EQ(Send(DOING(ENFORCE_THROW(errors::NotFound("no \xFF"))), false).message,
            "NotFoundError: no \xEF\xBF\xBD");
  EXPECT_EQ(Send(DOING(CudaException(2).Throw()), false).message,
            "ResourceExhaustedError: cudaErrorMemoryAllocation");
}

void FailWithSecrets() {
  const std::string secret = "secret";
  ENFORCE_CONTEXT("serving %s", secret);
  ENFORCE_EQ(
      secret, "",
      errors::Of<std::domain_error>("denied").CausedBy(std::make_exception_ptr(Error(secret))));
}

TEST(Wire, ByDefaultThePeerLearnsOnlyTheClassTheCodesAndTheMessage) {
  void (*const failures[])() = {
      FailWithSecrets,
      [] { throw std::runtime_error("secret"); },
      [] { ENFORCE_OK(absl::NotFoundError("secret")); },
      [] { ENFORCE_OK(Send(FailWithSecrets)); },
      [] { ENFORCE_OK(Send([] { throw std::runtime_error("secret"); })); },
      [] { ENFORCE_OK(ToStatus(std::runtime_error("secret"))); },
  };
  for (const auto fail : failures) {
    const Wire wire = Send(fail, false);
    EXPECT_THAT(wire.message + wire.details, Not(ContainsPattern("secret|wire_test")));
  }
  const Wire wire = Send(FailWithSecrets, false);
  EXPECT_THAT(wire.details, HasSubstr("std::domain_error"));
  EXPECT_THAT(DOING(ENFORCE_OK(wire)), Raises<InvalidArgumentError>(HasMessage("denied")));
  EXPECT_THAT(Caught(DOING(ENFORCE_OK(wire))).what(),
              StartsWith("InvalidArgumentError: denied (at wire_test.cc:"));
}

TEST(Wire, TheClientAddsItsNotesAndItsTrace) {
  const Wire wire = Send([] {
    ENFORCE_CONTEXT("serving");
    ENFORCE_THROW(errors::InvalidType("rank"));
  });
  ENFORCE_CONTEXT("calling");
  EXPECT_THAT(
      DOING(ENFORCE_OK(wire)),
      Raises<InvalidTypeError>(HasMessage("rank"), HasNotes(ElementsAre("serving", "calling"))));
  const Wire bare = Send(DOING(ENFORCE_THROW("text")), false);
  EXPECT_NE(Caught(DOING(ENFORCE_OK(bare))).trace().address(0), 0U);
}

TEST(Wire, ALogNamesTheCall) {
  const Wire reply = Send(DOING(ENFORCE_THROW("in the server")));
  testing::internal::CaptureStderr();
  ENFORCE_OK_OR_LOG(reply);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::AllOf(HasSubstr("reply failed"), HasSubstr("in the server")));
}

TEST(Wire, DetailsThatWereCutShorterThanTheMessageStillCount) {
  const std::string text(600, '\1');
  const Wire wire = Send([&] {
    ENFORCE_CONTEXT("%s", text);
    ENFORCE_THROW(text);
  });
  EXPECT_THAT(DOING(ENFORCE_OK(wire)), Raises(HasMessage(StartsWith("\1"))));
}

TEST(Wire, ARelayKeepsEachCode) {
  for (int code = 1; code <= 16; ++code) {
    const Wire theirs = {code, "text", {}};
    const absl::Status status(static_cast<absl::StatusCode>(code), "text");
    EXPECT_EQ(Send(DOING(ENFORCE_OK(theirs))).code, code);
    EXPECT_EQ(Send(DOING(ENFORCE_OK(Send(DOING(ENFORCE_OK(status)))))).code, code);
    EXPECT_EQ(ToStatus(Caught(DOING(ENFORCE_OK(theirs)))).raw_code(), code);
  }
}

TEST(Wire, TheStatusCountsForMoreThanItsDetails) {
  const std::string ours = Send(DOING(ENFORCE_THROW(errors::NotFound("model")))).details;
  for (const std::string& details : {ours, std::string(R"({"version":1})"), std::string("\x08")}) {
    const Error error = Caught(DOING(ENFORCE_OK((Wire{14, "overloaded", details}))));
    EXPECT_THAT(error.what(), StartsWith("UnavailableError: overloaded"));
    EXPECT_EQ(error.cause() != nullptr, details == ours);
  }
}

}  // namespace
}  // namespace enforce
