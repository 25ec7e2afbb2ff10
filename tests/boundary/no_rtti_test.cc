// This file is built with `-fno-rtti`, so its classes have no type in their virtual tables.

#include <stdexcept>
#include <string>
#include <system_error>
#include <variant>

#include "enforce/absl_status.h"
#include "enforce/c_api.h"
#include "enforce/category.h"
#include "enforce/internal/boundary/wire.h"
#include "enforce/json.h"
#include "enforce/origin.h"
#include "enforce/paddle.h"
#include "enforce/report.h"
#include "tests/support/caught.h"

static_assert(!ENFORCE_INTERNAL_HAS_RTTI);

namespace bare {

struct ShapeError : enforce::InvalidArgumentError {
  using InvalidArgumentError::InvalidArgumentError;
};
struct Reworded : enforce::InvalidArgumentError {
  using InvalidArgumentError::InvalidArgumentError;
  const char* what() const noexcept override { return "rank, in other words"; }
};
struct BadRank : std::invalid_argument {
  using invalid_argument::invalid_argument;
};
struct Foreign : std::runtime_error {
  using runtime_error::runtime_error;
};
struct NoFile : std::system_error {
  NoFile() : system_error(std::make_error_code(std::errc::no_such_file_or_directory), "rank") {}
};
struct AcmeException : enforce::VendorError {
  using VendorError::VendorError;
};
const enforce::OriginOf<AcmeException> kAcme("bare");
struct AcmeStatus {};

}  // namespace bare

template <>
struct enforce::StatusTraits<bare::AcmeStatus> {
  static bool IsOk(bare::AcmeStatus /*status*/) { return false; }
  static void Describe(bare::AcmeStatus /*status*/, StatusReport& report) {
    report.Set("Acme", 1, "", "rank", Code::kNotFound);
    report.SetOrigin(bare::kAcme);
  }
};

namespace enforce {
namespace {

void ExpectEveryBoundary(const std::exception& exception, absl::StatusCode code) {
  EXPECT_THAT(Report(exception), HasSubstr("rank"));
  EXPECT_THAT(ToJson(exception), HasSubstr("rank"));
  EXPECT_EQ(ToStatus(exception).code(), code);
  TraceOf(exception);
  internal::ToWire(exception, false, [&](const internal::WireStatus& status) {
    EXPECT_EQ(status.code, static_cast<int>(code));
  });
}

template <class Thrown>
void ExpectItCrosses(absl::FunctionRef<void()> fail, absl::StatusCode code, const char* name) {
  SCOPED_TRACE(name);
  absl::Status status;
  try {
    fail();
  } catch (const std::exception& exception) {
    ExpectEveryBoundary(exception, code);
    EXPECT_THAT(ToJson(exception), HasSubstr(name));
    status = ToStatus(exception);
  }
  EXPECT_THROW(ENFORCE_OK(status), Thrown);
  enforce_status* const c_status = CatchToC(fail);
  EXPECT_THROW(ENFORCE_OK(c_status), Thrown);
}

constexpr absl::StatusCode kInvalid = absl::StatusCode::kInvalidArgument;
constexpr absl::StatusCode kNotFound = absl::StatusCode::kNotFound;

TEST(NoRtti, AThrownExceptionKeepsItsClassAndItsCategory) {
  using namespace bare;  // NOLINT(google-build-using-namespace)
  ExpectItCrosses<ShapeError>(DOING(ENFORCE_THROW(errors::Of<ShapeError>("rank"))), kInvalid,
                              "bare::ShapeError");
  ExpectItCrosses<Reworded>(DOING(throw Reworded("rank")), kInvalid, "bare::Reworded");
  ExpectItCrosses<std::invalid_argument>(
      DOING(ENFORCE_THROW(errors::Of<std::invalid_argument>("rank"))), kInvalid,
      "\"std::invalid_argument");
  ExpectItCrosses<BadRank>(DOING(throw BadRank("rank")), kInvalid, "bare::BadRank");
  ExpectItCrosses<NoFile>(DOING(throw NoFile()), kNotFound, "ENOENT");
  ExpectItCrosses<AcmeException>(DOING(ENFORCE_OK(AcmeStatus())), kNotFound,
                                 "\"enforce::NotFoundError");
  const CategoryOf<Foreign> category(Code::kNotFound);
  ExpectItCrosses<Foreign>(DOING(throw Foreign("rank")), kNotFound, "bare::Foreign");
}

TEST(NoRtti, ACauseIsFound) {
  try {
    try {
      throw bare::BadRank("rank");
    } catch (...) {
      std::throw_with_nested(bare::Foreign("outer"));
    }
  } catch (const std::exception& exception) {
    EXPECT_THAT(Report(exception), testing::AllOf(HasSubstr("outer"), HasSubstr("BadRank: rank")));
  }
}

TEST(NoRtti, OneThatWasNeverThrownIsSafeToo) {
#ifdef _WIN32  // A DLL's function has another address in each module.
  EXPECT_THAT(Report(bare::ShapeError("rank")), HasSubstr("rank"));
#else
  ExpectEveryBoundary(bare::ShapeError("rank"), kInvalid);
#endif
  ExpectEveryBoundary(bare::Foreign("rank"), absl::StatusCode::kUnknown);
  try {
    throw bare::ShapeError("another");
  } catch (const Error&) {
    ExpectEveryBoundary(bare::Foreign("rank"), absl::StatusCode::kUnknown);
  }
}

TEST(NoRtti, PaddleNamesBothTypesOfAVariant) {
  const std::variant<int, float> value = 1;
  EXPECT_THAT(DOING(PADDLE_GET_CONST(float, value)),
              Raises(HasMessage("Cannot get value as type float; its type is int.")));
}

}  // namespace
}  // namespace enforce
