#include "src/boundary/natural.h"

#include <cxxabi.h>

#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>
#include <system_error>
#include <typeinfo>
#include <variant>

#include "enforce/internal/boundary.h"
#include "enforce/report.h"
#include "enforce/system.h"
#include "src/error/error_data.h"
#include "src/error/evidence.h"
#include "src/trace/demangle.h"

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
  const auto* const system = dynamic_cast<const std::system_error*>(&e);
  if (system == nullptr) return Code::kUnknown;
  EvidenceDraft draft;
  StatusReport report(draft);
  StatusTraits<std::error_code>::Describe(system->code(), report);
  return static_cast<Code>(draft.identity.code);
}

Error Finish(Draft& draft, const std::type_info& type, Code code, std::string_view message) {
  draft.SetLocation("", 0, "");
  try {
    draft.class_name = draft.text.Add(DemangleType(type));
  } catch (const std::bad_alloc&) {
  }
  draft.StartWhat();
  draft.text << CodeName(code) << ": ";
  draft.message = draft.text.Add(message);
  return Error(ErrorState{draft.Finish(), {static_cast<std::uint8_t>(code)}});
}

Error FromCurrentOfAnyType() {
  Draft draft;
  return Finish(draft, *abi::__cxa_current_exception_type(), Code::kUnknown,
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
  const auto* const nested = dynamic_cast<const std::nested_exception*>(&exception);
  if (error != nullptr && (nested == nullptr || error->cause())) return *error;
  Draft draft;
  if (nested != nullptr) draft.cause = nested->nested_ptr();
  if (error != nullptr)
    return Error(ErrorState{draft.FinishAsCopyOf(*error), ErrorData::IdentityOf(*error)});
  draft.trace = TraceOf(exception);
  return Finish(draft, typeid(exception), NaturalCode(exception), exception.what());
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
  return {ErrorData::IdentityOf(error), data.what.empty() ? error.what() : data.what, data.vendor,
          data.native_name};
}

// Finding out costs a throw, which a stock class does not need.
Original::Original(const std::exception& exception) noexcept : error(AsError(exception)) {
  if (!IsStockClass(typeid(exception)) && IsBeingHandled(exception))
    exact = std::current_exception();
}

Original::Original() noexcept : error(FromCurrentOfAnyType()), exact(std::current_exception()) {}

void Original::Describe(StatusReport& report, bool as_cause) const {
  const Extras extras = ExtrasOf(error);
  report.Set(extras.vendor, 0, extras.native_name, error.message());
  report.AddDetail(extras.what.substr(0, extras.what.find('\n')), "Caused by ");
  EvidenceDraft& draft = EvidenceDraft::Of(report);
  draft.identity = extras.identity;
  draft.identity.handling = as_cause ? Handling::kUsual : Handling::kRethrowCause;
  draft.cause = exact ? exact : ToExceptionPtr(error);
}

}  // namespace enforce::internal
