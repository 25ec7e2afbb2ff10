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
#include <forward_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/boundary/wire.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// The status has the canonical code, `what()` as its message, and the rest in a payload. If no
// memory is left, it has only the code.
//
// All that touches Abseil is in this header, so it is your Abseil that makes and reads the status.
ENFORCE_INTERNAL_HIDDEN inline absl::Status ToStatus(const std::exception& exception) noexcept {
  const auto view = [](std::string_view text) {
    return absl::string_view(text.data(), text.size());
  };
  absl::Status status;
  const int bare_code = internal::ToAbseil(
      exception, [&](const internal::AbseilStatus& parts, internal::Payload ours) {
        const std::shared_ptr<const char> owner(ours.bytes.data(), internal::ReleasePayload);
        status = absl::Status(static_cast<absl::StatusCode>(parts.code), view(parts.message));
        for (const auto& [url, bytes] : parts.payloads)
          status.SetPayload(view(url), absl::Cord(view(bytes)));
        if (ours.bytes.empty()) return;
        status.SetPayload(view(ours.url), absl::MakeCordFromExternal(view(ours.bytes), [owner] {}));
      });
  return bare_code == 0 ? status : absl::Status(static_cast<absl::StatusCode>(bare_code), "");
}

// `ENFORCE_OK` throws the original of a status from `ToStatus`. Any other is a `VendorError`.
template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<absl::Status> {
  static bool IsOk(const absl::Status& status) { return status.ok(); }
  static void Describe(const absl::Status& status, StatusReport& report) {
    const auto view = [](absl::string_view text) {
      return std::string_view(text.data(), text.size());
    };
    std::forward_list<std::pair<std::string, absl::Cord>> held;
    std::vector<internal::Payload> payloads;
    internal::AsFarAsMemoryLasts([&] {  // The code still picks the class.
      status.ForEachPayload([&](absl::string_view url, const absl::Cord& bytes) {
        auto& copy = held.emplace_front(url, bytes);
        payloads.push_back({copy.first, view(copy.second.Flatten())});
      });
    });
    internal::DescribeAbseil(
        {status.raw_code(), view(status.message()), {payloads.data(), payloads.size()}}, report);
  }
  static absl::Status From(const Error& error) noexcept { return ToStatus(error); }
};

template <class T>
struct StatusTraits<absl::StatusOr<T>> {
  static bool IsOk(const absl::StatusOr<T>& result) { return result.ok(); }
  static void Describe(const absl::StatusOr<T>& result, StatusReport& report) {
    StatusTraits<absl::Status>::Describe(result.status(), report);
  }
  static absl::Status FailureOf(absl::StatusOr<T>&& result) { return std::move(result).status(); }
  static absl::StatusOr<T> From(absl::Status&& status) noexcept { return std::move(status); }
  static absl::StatusOr<T> From(const Error& error) noexcept { return ToStatus(error); }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_ABSL_STATUS_H_
