#include "src/boundary/canonical.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "enforce/internal/boundary.h"
#include "enforce/json.h"
#include "src/boundary/json_format.h"
#include "src/error/evidence.h"

namespace enforce::internal {
namespace {

using absl::StatusCode;

// Each direction takes the first row that has its code.
constexpr std::pair<Code, StatusCode> kCodes[] = {
    {Code::kUnknown, StatusCode::kUnknown},
    {Code::kInvalidArgument, StatusCode::kInvalidArgument},
    {Code::kNotFound, StatusCode::kNotFound},
    {Code::kOutOfRange, StatusCode::kOutOfRange},
    {Code::kAlreadyExists, StatusCode::kAlreadyExists},
    {Code::kResourceExhausted, StatusCode::kResourceExhausted},
    {Code::kPreconditionNotMet, StatusCode::kFailedPrecondition},
    {Code::kPermissionDenied, StatusCode::kPermissionDenied},
    {Code::kExecutionTimeout, StatusCode::kDeadlineExceeded},
    {Code::kUnimplemented, StatusCode::kUnimplemented},
    {Code::kUnavailable, StatusCode::kUnavailable},
    {Code::kFatal, StatusCode::kInternal},
    {Code::kCancelled, StatusCode::kCancelled},
    {Code::kExternal, StatusCode::kUnknown},
    {Code::kInvalidType, StatusCode::kInvalidArgument},
    {Code::kUnavailable, StatusCode::kAborted},
    {Code::kFatal, StatusCode::kDataLoss},
    {Code::kPermissionDenied, StatusCode::kUnauthenticated},
};

Code FromCanonical(StatusCode code) {
  const auto* const row =
      std::find_if(std::begin(kCodes), std::end(kCodes), [&](auto r) { return r.second == code; });
  return row != std::end(kCodes) ? row->first : Code::kUnknown;
}

// Whether `message` begins `what`, which JSON may have cut, or given U+FFFD for bad bytes.
bool Begins(std::string_view message, std::string_view what) {
  if (what.substr(0, message.size()) == message) return true;
  const std::size_t cut = what.rfind(std::string(kCutMark) + json::kCutNotice);
  const std::string start = json::Quote(message);
  const std::string text = json::Quote(what.substr(0, cut));
  const std::size_t size =
      cut == std::string_view::npos ? start.size() : std::min(start.size(), text.size());
  return start.compare(0, size - 1, text, 0, size - 1) == 0;
}

std::optional<Original> ReadJson(std::string_view json) {
  if (json.substr(0, 1) != "{") return std::nullopt;
  try {
    return Original(AsError(FromJson(json)));
  } catch (const InvalidArgumentError&) {  // The status still has its code and its message.
    return std::nullopt;
  }
}

}  // namespace

StatusCode CanonicalCodeOf(const Error& error) noexcept {
  const Extras extras = ExtrasOf(error);
  const auto native = static_cast<StatusCode>(extras.identity.native_code);
  if ((extras.vendor == kAbseilVendor || extras.vendor == kGrpcVendor) &&
      FromCanonical(native) != Code::kUnknown) {
    return native;
  }
  const auto has_code = [&](auto row) { return row.first == error.code(); };
  return std::find_if(std::begin(kCodes), std::end(kCodes), has_code)->second;
}

void CanonicalStatus::Describe(StatusReport& report) const {
  const auto canonical = static_cast<StatusCode>(code);
  report.Set(vendor, code, "", message, FromCanonical(canonical));
  EvidenceDraft& draft = EvidenceDraft::Of(report);
  draft.native_name = draft.text.Add(absl::StatusCodeToString(canonical));  // It allocates.
}

void CanonicalStatus::DescribeJson(std::string_view json, StatusReport& report) const {
  const std::optional<Original> original = ReadJson(json);
  if (original && StandsFor(*original, ExtrasOf(original->error).what, report)) {
    original->DescribeAsCause(report);
    EvidenceDraft::Of(report).arrived = original->error;
  }
}

bool CanonicalStatus::StandsFor(const Original& original, std::string_view what,
                                StatusReport& report) const {
  if (static_cast<int>(CanonicalCodeOf(original.error)) != code) {
    SetCause(report, original.Pointer());
    return false;
  }
  if (Begins(message, what)) return true;
  original.DescribeAsCause(report);
  report.AddDetail(message);
  return false;
}

}  // namespace enforce::internal
