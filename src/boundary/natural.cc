#include "src/boundary/natural.h"

#include <cxxabi.h>

#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>
#include <system_error>
#include <typeinfo>
#include <utility>
#include <variant>

#include "enforce/internal/boundary.h"
#include "enforce/report.h"
#include "enforce/system.h"
#include "src/error/error_data.h"
#include "src/error/evidence.h"
#include "src/trace/demangle.h"
#include "src/trace/trace_data.h"

namespace enforce::internal {
namespace {

template <class... Classes>
bool IsAnyOf(const std::exception& exception) {
  return ((dynamic_cast<const Classes*>(&exception) != nullptr) || ...);
}

Code NaturalCode(const std::exception& e) {
  if (IsAnyOf<std::bad_alloc>(e)) return Code::kResourceExhausted;
  if (IsAnyOf<std::invalid_argument, std::domain_error>(e)) return Code::kInvalidArgument;
  if (IsAnyOf<std::out_of_range, std::length_error, std::range_error, std::overflow_error,
              std::underflow_error>(e)) {
    return Code::kOutOfRange;
  }
  if (IsAnyOf<std::bad_cast, std::bad_variant_access>(e)) return Code::kInvalidType;
  return Code::kUnknown;
}

// As `ENFORCE_OK` would describe its code.
Identity DescribeSystemError(const std::system_error& error, Draft& draft) {
  EvidenceDraft evidence;
  StatusReport report(evidence);
  StatusTraits<std::error_code>::Describe(error.code(), report);
  draft.vendor = draft.text.Add(evidence.vendor.In(evidence.text.view()));
  draft.native_name = draft.text.Add(evidence.native_name.In(evidence.text.view()));
  evidence.identity.origin = Origin::kVendor;
  return evidence.identity;
}

Error Finish(Draft& draft, const std::type_info& type, Identity identity,
             std::string_view message) {
  draft.SetLocation("", 0, "");
  try {
    draft.class_name = draft.text.Add(DemangleType(type));
  } catch (const std::bad_alloc&) {
  }
  draft.StartWhat();
  draft.text << CodeName(static_cast<Code>(identity.code)) << ": ";
  draft.message = draft.text.Add(message);
  return Error(ErrorState{draft.Finish(), identity});
}

Error FromCurrentOfAnyType() {
  Draft draft;
  return Finish(draft, *abi::__cxa_current_exception_type(), {},
                "an exception that is no std::exception");
}

bool IsBeingHandled(const std::exception& exception) {
  try {
    if (std::current_exception()) throw;
  } catch (const std::exception& current) {
    return &current == &exception;
  } catch (...) {
  }
  return false;
}

}  // namespace

Error AsError(const std::exception& exception) noexcept {
  const auto* const error = dynamic_cast<const Error*>(&exception);
  std::exception_ptr cause = CauseOf(exception);
  if (error != nullptr && error->cause() == cause) return *error;
  Draft draft;
  if (error != nullptr) {
    draft.CopyFrom(*error);
    draft.cause = std::move(cause);
    return Error(ErrorState{draft.Finish(), ErrorData::IdentityOf(*error)});
  }
  draft.cause = std::move(cause);
  draft.trace = TraceOf(exception);
  const auto* const system = dynamic_cast<const std::system_error*>(&exception);
  const Identity identity = system != nullptr
                                ? DescribeSystemError(*system, draft)
                                : Identity{static_cast<std::uint8_t>(NaturalCode(exception))};
  return Finish(draft, typeid(exception), identity, exception.what());
}

Error AsError(const std::exception_ptr& exception) noexcept {
  try {
    std::rethrow_exception(exception);
  } catch (const std::exception& standard) {
    return AsError(standard);
  } catch (...) {
    return FromCurrentOfAnyType();
  }
}

Extras ExtrasOf(const Error& error) noexcept {
  const ErrorData& data = ErrorData::Of(error);
  const TraceData* const trace = TraceData::Of(data.trace);
  return {ErrorData::IdentityOf(error), data.what.empty() ? error.what() : data.what, data.vendor,
          data.native_name, trace != nullptr && trace->remote() != nullptr};
}

void SetCause(StatusReport& report, std::exception_ptr cause) noexcept {
  EvidenceDraft::Of(report).cause = std::move(cause);
}

// Finding out costs a throw, which a stock class does not need.
Original::Original(const std::exception& exception) noexcept : error(AsError(exception)) {
  if (!IsStockClass(typeid(exception)) && IsBeingHandled(exception))
    exact = std::current_exception();
}

Original::Original() noexcept : error(FromCurrentOfAnyType()), exact(std::current_exception()) {}

std::exception_ptr Original::Pointer() const noexcept {
  return exact ? exact : ToExceptionPtr(error);
}

void Original::DescribeAsCause(StatusReport& report) const noexcept {
  const Extras extras = ExtrasOf(error);
  report.Set(extras.vendor, 0, extras.native_name, error.message());
  report.AddDetail(extras.what.substr(0, extras.what.find('\n')), "Caused by ");
  EvidenceDraft& draft = EvidenceDraft::Of(report);
  draft.identity = extras.identity;
  draft.cause = Pointer();
}

void Original::Describe(StatusReport& report) const noexcept {
  DescribeAsCause(report);
  EvidenceDraft::Of(report).identity.handling = Handling::kRethrowCause;
}

}  // namespace enforce::internal
