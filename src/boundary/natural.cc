#include "src/boundary/natural.h"

#include <new>
#include <system_error>
#include <typeinfo>
#include <utility>

#include "enforce/internal/boundary/any_exception.h"
#include "enforce/internal/core/standard.h"
#include "enforce/observer.h"
#include "enforce/return.h"
#include "src/core/classes.h"
#include "src/core/details.h"
#include "src/core/error_data.h"
#include "src/core/fingerprint.h"
#include "src/core/other_classes.h"
#include "src/report/foreign_traces.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// As `ENFORCE_OK` would describe its code.
Code DescribeSystemError(const std::system_error& error, Draft& draft) {
  DetailsBody details;
  Describe([&](StatusReport& report) { DescribeErrorCode(error.code(), report); }, details);
  draft.Set(kOrigin, details.origin->name);
  draft.Set(kVendor, details.text[details.vendor]);
  draft.Set(kNativeName, details.text[details.native_name]);
  draft.native_code = details.native_code;
  return details.code;
}

Error Finish(Draft& draft, const std::type_info& type, Code code, std::string_view message,
             Span<std::string_view> notes = {}) {
  draft.foreign = true;
  draft.SetLocation("", 0, "");
  try {
    draft.Set(kClassName, NameOfClass(type));
  } catch (const std::bad_alloc&) {
  }
  draft.StartWhat();
  draft.text << CodeName(code) << ": ";
  draft.Set(kMessage, message);
  for (const std::string_view note : notes)
    draft.notes.Append((draft.text << "\n  While ").Add(note));
  return draft.Finish(code);
}

}  // namespace

Error AsError(const std::exception& exception) noexcept {
  const Error* const error = ErrorIn(exception);
  std::exception_ptr cause = CauseOf(exception);
  if (error != nullptr && error->cause() == cause) return *error;
  Draft draft;
  if (error != nullptr) draft.CopyFrom(*error);
  draft.cause = std::move(cause);
  if (error != nullptr) return draft.Finish(error->code());
  const Error surroundings = SurroundingsOf(exception);
  draft.trace = surroundings.trace();
  const auto* const system = As<std::system_error>(exception);
  Code code = NaturalCode(exception);
  if (system != nullptr) {
    const Code by_number = DescribeSystemError(*system, draft);
    if (code == Code::kUnknown) code = by_number;
  }
  return Finish(draft, TypeOf(exception), code, exception.what(), surroundings.notes());
}

Error AsError(const Link& link) noexcept {
  if (link.standard != nullptr) return AsError(*link.standard);
  Draft draft;
  return Finish(draft, *link.type, Code::kUnknown, "an exception that is no std::exception");
}

Error AsError(const std::exception_ptr& exception) noexcept {
  Error error(ErrorState{});
  VisitChain(exception, [&](const Link& first) {
    error = AsError(first);
    return false;
  });
  return error;
}

Extras ExtrasOf(const Error& error) noexcept {
  const ErrorData& data = ErrorData::Of(error);
  const TraceData* const trace = TraceData::Of(data.trace);
  return {data[kWhat].empty() ? error.what() : data[kWhat],
          data[kOrigin],
          data[kVendor],
          data[kNativeName],
          data.native_code,
          data.sticky,
          data.remote,
          trace != nullptr && trace->remote() != nullptr};
}

std::string_view WithoutClassName(const Error& error) noexcept {
  const std::string_view what = ExtrasOf(error).what;
  const std::size_t end = what.find(": ");
  return end != std::string_view::npos && what.substr(0, end) == CodeName(error.code())
             ? what.substr(end + 2)
             : what;
}

void SetCause(StatusReport& report, std::exception_ptr cause) noexcept {
  DetailsBody::Of(report).cause = std::move(cause);
}

// Finding out costs a throw, which a stock class does not need.
Original::Original(const std::exception& exception) noexcept
    : error(AsError(exception)), exact(ErrorData::Of(error).exact) {
  if (!IsStockClass(error, TypeOf(exception)) && IsBeingHandled(exception))
    exact = std::current_exception();
}

Original::Original() noexcept
    : error(AsError(std::current_exception())), exact(std::current_exception()) {}

std::exception_ptr Original::Pointer() const noexcept {
  return exact ? exact : ToExceptionPtr(error);
}

void Original::DescribeAsCause(StatusReport& report) const noexcept {
  const Extras extras = ExtrasOf(error);
  report.Set(extras.vendor, extras.native_code, extras.native_name, error.message(), error.code());
  report.SetOrigin(FindOrigin(extras.origin));
  report.AddDetail(extras.what.substr(0, extras.what.find('\n')), "Caused by ");
  DetailsBody::Of(report).sticky = extras.sticky;
  SetCause(report, Pointer());
}

void Original::Describe(StatusReport& report) const noexcept {
  DescribeAsCause(report);
  DetailsBody& details = DetailsBody::Of(report);
  details.handling = Handling::kRethrowCause;
  details.reported = error;
  details.has_own_class = exact != ErrorData::Of(error).exact;
}

}  // namespace internal

Code CodeOf(const std::exception& exception) noexcept {
  const Error* const error = internal::ErrorIn(exception);
  return error != nullptr ? error->code() : internal::AsError(exception).code();
}

std::uint64_t Fingerprint(const std::exception& exception) noexcept {
  return FingerprintOf(internal::ErrorData::Of(internal::AsError(exception)));
}

void StatusTraits<Error>::Describe(const Error& error, StatusReport& report) {
  internal::Original(error).Describe(report);
}

ENFORCE_INTERNAL_END_NAMESPACE
