// Errors as `absl::Status`, and back.
//
//   absl::Status Run() try {
//     const Model model = ENFORCE_VALUE(LoadModel(path));
//     ENFORCE_OK(model.Validate());
//     return absl::OkStatus();
//   } catch (const std::exception& e) {
//     return enforce::ToStatus(e);
//   }

#ifndef ENFORCE_ABSL_STATUS_H_
#define ENFORCE_ABSL_STATUS_H_

#include <exception>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "enforce/enforce.h"  // IWYU pragma: export

namespace enforce {

// The status has the canonical code, `what()` as its message, and the rest in a payload. If no
// memory is left, it has only the code.
ENFORCE_INTERNAL_EXPORT absl::Status ToStatus(const std::exception& exception) noexcept;

// `ENFORCE_OK` throws the original of a status from `ToStatus`. Any other is a `VendorError`.
template <>
struct ENFORCE_INTERNAL_EXPORT StatusTraits<absl::Status> {
  static bool IsOk(const absl::Status& status) { return status.ok(); }
  static void Describe(const absl::Status& status, StatusReport& report);
};

template <class T>
struct StatusTraits<absl::StatusOr<T>> {
  static bool IsOk(const absl::StatusOr<T>& result) { return result.ok(); }
  static void Describe(const absl::StatusOr<T>& result, StatusReport& report) {
    StatusTraits<absl::Status>::Describe(result.status(), report);
  }
};

}  // namespace enforce

// ENFORCE_VALUE(status_or) yields the value, moved out of a temporary, or throws as `ENFORCE_OK`
// does.
#define ENFORCE_VALUE(...)                                                                    \
  ::enforce::internal::Unwrap(__VA_ARGS__,                                                    \
                              ENFORCE_INTERNAL_SITE("S") ENFORCE_INTERNAL_FIELD #__VA_ARGS__, \
                              __FILE__, __builtin_FUNCTION())

#endif  // ENFORCE_ABSL_STATUS_H_
