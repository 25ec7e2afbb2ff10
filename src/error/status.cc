// What `ENFORCE_OK` and `ENFORCE_OK_OR_LOG` need from the library.

#include "enforce/status.h"

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <utility>

#include "enforce/internal/judge_status.h"
#include "enforce/internal/print.h"
#include "src/base/cancellation.h"
#include "src/error/codes.h"
#include "src/error/error_data.h"
#include "src/error/evidence.h"
#include "src/format/user_code.h"
#include "src/format/value.h"

namespace enforce {
namespace {

// Room for a compiler's log.
constexpr internal::PrintLimits kDetailLimits = {65536, 0};

void LogToStderr(const Error& error) { std::fprintf(stderr, "%s\n", error.what()); }

std::atomic<ErrorLogger> error_logger{LogToStderr};

}  // namespace

void StatusReport::Set(internal::VendorText vendor, int native_code,
                       internal::VendorText native_name, internal::VendorText description,
                       Code category) noexcept {
  draft_.vendor = draft_.text.Add(vendor);
  draft_.native_name = draft_.text.Add(native_name);
  draft_.description = draft_.text.Add(description);
  draft_.identity.code = static_cast<std::uint8_t>(internal::KnownCode(static_cast<int>(category)));
  draft_.identity.native_code = native_code;
}

void StatusReport::AddDetail(internal::VendorText text, std::string_view label) noexcept {
  const std::string_view trimmed = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  if (trimmed.empty()) return;
  internal::Arg arg;
  internal::Erase(trimmed, arg);
  internal::PrintBare(arg, kDetailLimits, draft_.details << "\n  " << label);
}

ErrorLogger SetErrorLogger(ErrorLogger logger) noexcept {
  return error_logger.exchange(logger != nullptr ? logger : LogToStderr);
}

namespace internal {

Description DescribeStatus(void (*describe)(const void*, StatusReport&),
                           const void* status) noexcept {
  const int saved_errno = errno;  // The trait and the message may both read it.
  EvidenceDraft draft;
  draft.identity = {static_cast<std::uint8_t>(Code::kExternal), Origin::kVendor};
  StatusReport report(draft);
  Text trouble;
  {
    Printer printer(trouble, kOperandLimits);
    RunUserCode(printer, [&] { describe(status, report); });
  }
  report.AddDetail(trouble.view());
  const Description description = {draft.Finish(), draft.identity};
  errno = saved_errno;
  return description;
}

void LogError(ErrorState error) noexcept {
  const CancellationGuard guard;
  const Handling handling = std::exchange(error.identity.handling, Handling::kUsual);
  try {
    VisitAsThrown(error, [&](const Error& typed) {
      if (handling != Handling::kQuiet) error_logger.load()(typed);
    });
  } catch (...) {  // The caller may be a destructor.
  }
}

}  // namespace internal
}  // namespace enforce
