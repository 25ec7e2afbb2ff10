// Turns a failure into an error.

#include "src/error/build.h"

#include <cstdint>

#include "enforce/internal/failure.h"
#include "enforce/internal/judge_status.h"
#include "enforce/internal/print.h"
#include "src/error/codes.h"
#include "src/error/context.h"
#include "src/error/error_data.h"
#include "src/error/evidence.h"
#include "src/error/paddle_what.h"
#include "src/error/site.h"
#include "src/error/what.h"
#include "src/trace/trace_data.h"

namespace enforce::internal {
namespace {

Code CodeOf(const Site& site, const Failure& failure) {
  if (failure.has_code) return KnownCode(failure.identity.code);
  const bool bounds = site.check == Check::kIndex || site.check == Check::kNarrow;
  return bounds ? Code::kOutOfRange : Code::kUnknown;
}

// Inlined, to leave one frame fewer to unwind.
__attribute__((always_inline)) inline ErrorState Build(Site site, const Failure& failure) {
  Identity identity = failure.identity;
  const Code code = CodeOf(site, failure);
  identity.code = static_cast<std::uint8_t>(code);

  Draft draft;
  const BacktraceMode mode = GetBacktraceMode();
  if (mode != BacktraceMode::kOff || MayHaveScopes()) {
    Stack stack;
    Unwind(stack);
    FindScopes(stack, draft.scopes);
    if (mode != BacktraceMode::kOff) draft.trace = TraceData::From(stack, failure.return_address);
  }
  if (mode == BacktraceMode::kShow) draft.shown_trace = ShownTrace::kAtTheEnd;
  if (failure.paddle_message != nullptr && PaddleShowsTrace())
    draft.shown_trace = ShownTrace::kAsPaddle;
  if (failure.cause != nullptr) draft.cause = *failure.cause;
  if (failure.evidence != nullptr && site.check == Check::kStatus) {
    draft.cause = failure.evidence->cause;
    draft.attachment = failure.evidence->attachment;
  }
  site.file = VendorText(failure.file);
  site.function = VendorText(failure.function);
  WriteWhat(site, failure, code, draft);
  if (failure.evidence != nullptr) DeleteEvidence(failure.evidence);
  const ErrorData* const data = draft.Finish();
  // The user's text needs an error to carry it, and the cause is lost if memory ran out.
  if (identity.handling == Handling::kRethrowCause &&
      (failure.part_count != 0 || data == nullptr || !data->cause)) {
    identity.handling = Handling::kUsual;
  }
  return {data, identity};
}

ErrorState BuildWithoutMacro(Check check, Description description, std::string_view message,
                             SourceLocation location, const void* return_address) {
  Arg part;
  Erase(message, part);
  Failure failure = {nullptr, location.file, location.function, return_address, &part};
  failure.evidence = description.evidence;
  failure.identity = description.identity;
  failure.has_code = true;
  failure.part_count = 1;
  Site site;
  site.check = check;
  site.line = location.line;
  return Build(site, failure);
}

}  // namespace

ErrorState BuildError(const Failure& failure) noexcept {
  return Build(Site::Parse(failure.site, failure.comparison), failure);
}

ErrorState BuildPlainError(Identity identity, std::string_view message, SourceLocation location,
                           const void* return_address) noexcept {
  return BuildWithoutMacro(Check::kNone, {nullptr, identity}, message, location, return_address);
}

ErrorState BuildVendorError(DescribeFunction describe, std::string_view message,
                            SourceLocation location, const void* return_address) noexcept {
  const Description description = DescribeStatus(
      [](const void* function, StatusReport& report) {
        (*static_cast<const DescribeFunction*>(function))(report);
      },
      &describe);
  return BuildWithoutMacro(Check::kStatus, description, message, location, return_address);
}

}  // namespace enforce::internal
