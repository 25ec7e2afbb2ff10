#include "src/boundary/canonical.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>

#include "enforce/internal/boundary/any_exception.h"
#include "enforce/json.h"
#include "src/boundary/json_format.h"
#include "src/core/fail.h"
#include "src/core/observer.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct CanonicalRow {
  Code category;
  int number;
  const char* name;
};

// Each direction takes the first row that has its code.
constexpr CanonicalRow kRows[] = {
    {Code::kUnknown, 2, "UNKNOWN"},
    {Code::kInvalidArgument, 3, "INVALID_ARGUMENT"},
    {Code::kNotFound, 5, "NOT_FOUND"},
    {Code::kOutOfRange, 11, "OUT_OF_RANGE"},
    {Code::kAlreadyExists, 6, "ALREADY_EXISTS"},
    {Code::kResourceExhausted, 8, "RESOURCE_EXHAUSTED"},
    {Code::kPreconditionNotMet, 9, "FAILED_PRECONDITION"},
    {Code::kPermissionDenied, 7, "PERMISSION_DENIED"},
    {Code::kExecutionTimeout, 4, "DEADLINE_EXCEEDED"},
    {Code::kUnimplemented, 12, "UNIMPLEMENTED"},
    {Code::kUnavailable, 14, "UNAVAILABLE"},
    {Code::kFatal, 13, "INTERNAL"},
    {Code::kCancelled, 1, "CANCELLED"},
    {Code::kExternal, 2, "UNKNOWN"},
    {Code::kInvalidType, 3, "INVALID_ARGUMENT"},
    {Code::kUnavailable, 10, "ABORTED"},
    {Code::kFatal, 15, "DATA_LOSS"},
    {Code::kPermissionDenied, 16, "UNAUTHENTICATED"},
};

CanonicalRow RowOf(int number) {
  const auto* const row =
      std::find_if(std::begin(kRows), std::end(kRows), [&](auto r) { return r.number == number; });
  return row != std::end(kRows) ? *row : CanonicalRow{Code::kUnknown, number, ""};
}

// Whether `message` begins `what`, which JSON may have cut, or given U+FFFD for bad bytes.
bool Begins(std::string_view message, std::string_view what) {
  if (what.starts_with(message)) return true;
  const std::size_t cut = what.rfind(std::string(kCutMark) + json::kCutNotice);
  const std::string start = json::Quote(message);
  const std::string text = json::Quote(what.substr(0, cut));
  const std::size_t size =
      cut == std::string_view::npos ? start.size() : std::min(start.size(), text.size());
  return start.compare(0, size - 1, text, 0, size - 1) == 0;
}

std::optional<Original> ReadJson(std::string_view json) {
  if (!json.starts_with("{")) return std::nullopt;
  const Unobserved unobserved;
  try {
    return Original(AsError(FromJson(json)));
  } catch (const InvalidArgumentError&) {  // The status still has its code and its message.
    return std::nullopt;
  }
}

// Without a message of the user's, the error is a copy of the one from the other process.
void WriteArrived(const Failure& failure, Draft& draft) {
  if (!failure.message.empty() || failure.logged) return WriteUsualWhat(failure, draft);
  draft.CopyFrom(*failure.details.reported);
  if (draft.texts[kFile].empty()) {  // The peer withheld it.
    const std::string_view what = ErrorData::Of(*failure.details.reported)[kWhat];
    draft.SetLocation(failure.site.file, failure.site.line, failure.site.function);
    draft.StartWhat();
    WritePlace(failure.site, draft.text << what);
  }
  WriteNotes(failure.scopes, draft);
}

}  // namespace

int CanonicalCodeOf(const Error& error) noexcept {
  const Extras extras = ExtrasOf(error);
  if ((extras.vendor == kAbseilVendor || extras.vendor == kGrpcVendor) &&
      RowOf(extras.native_code).category != Code::kUnknown) {
    return extras.native_code;
  }
  const auto has_code = [&](auto row) { return row.category == error.code(); };
  return std::find_if(std::begin(kRows), std::end(kRows), has_code)->number;
}

void CanonicalStatus::Describe(StatusReport& report) const {
  const CanonicalRow row = RowOf(code);
  report.Set(vendor, code, row.name, message, row.category);
}

void CanonicalStatus::DescribeJson(std::string_view json, StatusReport& report) const {
  const std::optional<Original> original = ReadJson(json);
  if (original && StandsFor(*original, ExtrasOf(original->error).what, report)) {
    original->DescribeAsCause(report);
    DetailsBody::Of(report).reported = original->error;
    DetailsBody::Of(report).write_what = WriteArrived;
  }
}

bool CanonicalStatus::StandsFor(const Original& original, std::string_view what,
                                StatusReport& report) const {
  if (CanonicalCodeOf(original.error) != code) {
    SetCause(report, original.Pointer());
    return false;
  }
  if (Begins(message, what)) return true;
  original.DescribeAsCause(report);
  report.AddDetail(message);
  return false;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
