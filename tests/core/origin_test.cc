#include "enforce/origin.h"

#include "enforce/json.h"
#include "tests/support/caught.h"

namespace {

enum class AcmeStatus { kOk, kNoSuchUnit };

struct AcmeException : enforce::VendorError {
  using VendorError::VendorError;
};
const enforce::OriginOf<AcmeException> kAcme("acme");

}  // namespace

template <>
struct enforce::StatusTraits<AcmeStatus> {
  static bool IsOk(AcmeStatus status) { return status == AcmeStatus::kOk; }
  static void Describe(AcmeStatus status, StatusReport& report) {
    report.Set("Acme", static_cast<int>(status), "NO_SUCH_UNIT", "", Code::kNotFound);
    report.SetOrigin(kAcme);
  }
};

namespace enforce {
namespace {

TEST(Origin, IsCaughtAsItsClassAndItsCategoryEvenAfterJson) {
  const auto fail = DOING(ENFORCE_OK(AcmeStatus::kNoSuchUnit));
  EXPECT_THROW(fail(), AcmeException);
  EXPECT_THROW(fail(), NotFoundError);
  const std::string json = ToJson(Caught(fail));
  EXPECT_THROW(std::rethrow_exception(FromJson(json)), AcmeException);
  EXPECT_THROW(std::rethrow_exception(FromJson(json)), NotFoundError);
}

}  // namespace
}  // namespace enforce
