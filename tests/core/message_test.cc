#include "enforce/message.h"

#include <cerrno>
#include <iomanip>
#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/caught.h"

namespace enforce {
namespace {

auto BadShape(const std::string& layer) {
  if (layer.empty()) return errors::NotFound() << "no layer";
  return errors::InvalidArgument("bad shape for %s", layer + std::string(40, '.'));
}

TEST(Message, OwnsItsTextAndSoCanBeReturnedAndStored) {
  const std::string text = "bad shape for conv" + std::string(40, '.');
  std::vector<Message> stored = {BadShape("conv"), BadShape("")};
  EXPECT_EQ(stored[0].text(), text);
  EXPECT_EQ(stored[1].code(), Code::kNotFound);
  for (int use = 0; use < 2; ++use) {
    EXPECT_THAT(DOING(ENFORCE_EQ(1, 2, stored[0])), Raises<InvalidArgumentError>(HasMessage(text)));
  }
  stored[0] = stored[1];
  EXPECT_THAT(DOING(ENFORCE_THROW(std::move(stored[0]))),
              Raises<NotFoundError>(HasMessage("no layer")));
  EXPECT_EQ(stored[1].text(), "no layer");
}

TEST(Message, TakesAStream) {
  const std::vector<int> shape = {2, 3};
  EXPECT_THAT(
      DOING(ENFORCE(shape.empty(), errors::NotFound("op %d: ", 7) << shape << ' ' << 0 << "%d")),
      Raises<NotFoundError>(HasMessage("op 7: [2, 3] 0%d")));
  const auto& bound = errors::Fatal() << std::hex << 255 << std::setw(3) << "a" << std::endl;
  EXPECT_EQ(bound.text(), "ff  a\n");
  Message built = errors::OutOfRange("axes");
  for (const int axis : shape) built << ' ' << axis;
  EXPECT_THAT(DOING(ENFORCE_THROW(built)), Raises<OutOfRangeError>(HasMessage("axes 2 3")));
}

TEST(Message, IsEvaluatedOnlyOnFailureAndKeepsErrno) {
  int calls = 0;
  ENFORCE(true, errors::NotFound() << ++calls);
  EXPECT_EQ(calls, 0);
  errno = ENOENT;
  const Message message = errors::External("%s", std::string(5000, 'x')) << ' ' << errno;
  EXPECT_THAT(std::string(message.text()), EndsWith(" " + std::to_string(ENOENT)));
}

TEST(Message, ACopyHasTheCauseAndTheClass) {
  struct Own : FatalError {
    using FatalError::FatalError;
  };
  const std::exception_ptr cause = std::make_exception_ptr(std::runtime_error("disk"));
  const Message message = errors::Of<Own>() << "text";
  const Message caused = message.CausedBy(cause);
  EXPECT_THAT(DOING(ENFORCE_THROW(caused)), Raises<Own>(HasMessage("text")));
  EXPECT_EQ(Caught(DOING(ENFORCE_THROW(caused))).cause(), cause);
  EXPECT_FALSE(Caught(DOING(ENFORCE_THROW(message))).cause());
}

TEST(Message, TakesAnyNumberOfArguments) {
  EXPECT_EQ(errors::Fatal("%d%d%d%d%s%d%d", 1, 2, 3, 4, "five", 6L, 7U).text(), "1234five67");
  EXPECT_THAT(DOING(ENFORCE_THROW("%d%d%d%d", 1, 2, 3, 4)), Raises(HasMessage("1234")));
}

TEST(Message, ANulDoesNotCutWhatOff) {
  const std::string text("a\0b", 3);
  const Error error = Caught(DOING(ENFORCE_EQ(1, 2, "%s tail", text)));
  EXPECT_THAT(error.what(), StartsWith("Error: a\\x00b tail (at "));
  EXPECT_THAT(error.what(), EndsWith("received 1 != 2"));
  EXPECT_THAT(error, HasMessage(text + " tail"));
}

}  // namespace
}  // namespace enforce
