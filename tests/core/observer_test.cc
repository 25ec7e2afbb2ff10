#include "enforce/observer.h"

#include <cerrno>
#include <set>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "enforce/c_api.h"
#include "enforce/category.h"
#include "enforce/json.h"
#include "enforce/report.h"
#include "enforce/return.h"
#include "enforce/system.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

template <class T>
void Problems(int which, T value) {
  const std::string text = std::to_string(value);
  ENFORCE(which != 0, "first %s", value);
  ENFORCE(which != 0 && which != 1, "first %s", value);
  if (which == 2) ENFORCE_THROW(errors::NotFound("second %s", value));
  if (which == 3) ENFORCE_THROW(errors::NotFound("third %s", value));
  if (which == 4) ENFORCE_THROW(errors::NotFound("a literal"));
  if (which == 5) ENFORCE_THROW(errors::WithCode(static_cast<Code>(value), text));
  ENFORCE_CHECK_NE(which, 6) << "streamed " << value;
  ENFORCE_CHECK_NE(which - 1, 6) << "streamed " << value;
  ENFORCE_OK(std::error_code(which == 8 ? static_cast<int>(value) : 0, std::generic_category()));
  if (which == 9) throw NotFoundError(text);
  throw FatalError(text);
}

std::uint64_t AfterJson(const std::exception& exception) {
  return Fingerprint(Caught(DOING(std::rethrow_exception(FromJson(ToJson(exception, {false}))))));
}

TEST(Fingerprint, IsOneForEachCheckWhateverTheValues) {
  std::set<std::uint64_t> all;
  for (int which = 0; which <= 10; ++which) {
    const Error error = Caught(DOING(Problems(which, 2)));
    ENFORCE_CONTEXT("a note");
    EXPECT_EQ(Fingerprint(Caught(DOING(Problems(which, 12U)))), Fingerprint(error)) << which;
    EXPECT_EQ(AfterJson(error), Fingerprint(error));
    EXPECT_TRUE(all.insert(Fingerprint(error)).second) << which;
  }
}

// Users store them. These were worked out from the recipe in the manual.
TEST(Fingerprint, HasFixedValues) {
  EXPECT_EQ(Fingerprint(Caught(DOING(Problems(0, 1)))), 0xA3B4B526CAA10CD5U);
  EXPECT_EQ(Fingerprint(Caught(DOING(Problems(5, 1)))), 0xC6977C46607B9176U);
  EXPECT_EQ(Fingerprint(NotFoundError("no model", {"/src/load.cc", 8, "Load"})),
            0xA8EC4F44CDC4A9EBU);
  EXPECT_EQ(Fingerprint(NotFoundError("no model", {"../load.cc", 99, "Load"})),
            0xA8EC4F44CDC4A9EBU);
  EXPECT_EQ(Fingerprint(std::range_error("any text")), 0xE6A49BA62E7A4ED2U);
  EXPECT_EQ(AfterJson(std::range_error("any text")), 0xE6A49BA62E7A4ED2U);
}

TEST(Fingerprint, ALogPipelinesOwnFieldIsNoFault) {
  for (const std::string value : {"[1]", "7", "\"theirs\""}) {
    const std::string json = R"({"version":1,"category":2,"fingerprint":)" + value + "}";
    EXPECT_THROW(std::rethrow_exception(FromJson(json)), NotFoundError);
  }
}

std::vector<std::string> seen;

class Observer : public testing::Test {
 protected:
  Observer() { seen.clear(); }
  ~Observer() override { SetErrorObserver(nullptr); }
};

enforce_status* Returns() { ENFORCE_RETURN("returned"); }
enforce_status* PassesOn() {
  ENFORCE_OK_OR_RETURN(Returns());
  return nullptr;
}

TEST_F(Observer, SeesEachErrorOnce) {
  EXPECT_EQ(SetErrorObserver([](const Error& e) { seen.emplace_back(e.message()); }), nullptr);
  const Error thrown = Caught([] {
    try {
      ENFORCE_THROW("thrown");
    } catch (...) {
      ENFORCE_RETHROW("again");
    }
  });
  Fails(DOING(thrown.Throw()));
  FromJson(ToJson(thrown));
  Fails(DOING(ENFORCE_OK(PassesOn())));
  Fails(DOING(throw NotFoundError("made")));
  Report(std::make_error_code(std::errc::timed_out));
  EXPECT_THAT(seen, ElementsAre("thrown", "returned", "made"));
}

TEST_F(Observer, MayFailAndChangesNothing) {
  SetErrorObserver([](const Error& e) {
    seen.emplace_back(dynamic_cast<const VendorError&>(e).native_name());
    errno = 0;
    ENFORCE_THROW("in the observer");
  });
  EXPECT_THROW(ENFORCE_POSIX((errno = ENOENT, -1)), NotFoundError);
  EXPECT_THAT(seen, ElementsAre("ENOENT"));
}

struct Coded : std::out_of_range {
  explicit Coded(int given) : out_of_range("coded"), number(given) {}
  int number;
};

TEST(CodeOf, KnowsAnyException) {
  EXPECT_EQ(CodeOf(NotFoundError("x")), Code::kNotFound);
  EXPECT_EQ(CodeOf(std::bad_alloc()), Code::kResourceExhausted);
  EXPECT_EQ(CodeOf(std::system_error(std::make_error_code(std::errc::timed_out))),
            Code::kExecutionTimeout);
  EXPECT_EQ(CodeOf(std::runtime_error("x")), Code::kUnknown);
  const CategoryOf<Coded> by_number([](const Coded& coded) {
    ENFORCE_GE(coded.number, 0);
    return coded.number == 1 ? Code::kUnavailable : Code::kUnknown;
  });
  EXPECT_EQ(CodeOf(Coded(1)), Code::kUnavailable);
  EXPECT_EQ(CodeOf(Coded(2)), Code::kOutOfRange);
  EXPECT_EQ(CodeOf(Coded(-1)), Code::kOutOfRange);
}

}  // namespace
}  // namespace enforce
