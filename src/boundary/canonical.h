// What `absl::Status` and `grpc::Status` share: a canonical code, a message, and an error's JSON.

#ifndef ENFORCE_SRC_BOUNDARY_CANONICAL_H_
#define ENFORCE_SRC_BOUNDARY_CANONICAL_H_

#include <string_view>

#include "enforce/exception.h"
#include "enforce/status.h"
#include "src/boundary/natural.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

inline constexpr std::string_view kAbseilVendor = "absl::Status";
inline constexpr std::string_view kGrpcVendor = "gRPC";

// Names an error's JSON among a status's payloads or details.
inline constexpr std::string_view kJsonTypeUrl = "type.googleapis.com/enforce.ErrorJson";

// An error that was thrown for a status has that status's code.
int CanonicalCodeOf(const Error& error) noexcept;

struct CanonicalStatus {
  // As a status from elsewhere.
  void Describe(StatusReport& report) const;

  // After `Describe`: as the error in `json`, if that is one.
  void DescribeJson(std::string_view json, StatusReport& report) const;

  // After `Describe`: whether this is still the status that `original` became, whose message began
  // `what`. If someone has changed it, the status counts, and `original` is described as its cause.
  bool StandsFor(const Original& original, std::string_view what, StatusReport& report) const;

  std::string_view vendor;
  int code;
  std::string_view message;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_BOUNDARY_CANONICAL_H_
