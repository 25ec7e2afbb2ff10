// Errors as people read them.
//
//   int main() {
//     enforce::InstallCrashHandler();
//     try {
//       Serve();
//     } catch (const std::exception& e) {
//       enforce::PrintReport(e);
//     }
//   }
//
// prints:
//
//   NotFoundError: no model at /models/bert (at load.cc:8)
//     Expected file.is_open(), but it is false
//
//          7 |   std::ifstream file(path);
//     >    8 |   ENFORCE(file.is_open(), errors::NotFound("no model at %s", path));
//          9 |   return Parse(file);
//
//     #0 Load(std::string const&) at /src/load.cc:8:3
//     #1 main at /src/main.cc:5:8

#ifndef ENFORCE_REPORT_H_
#define ENFORCE_REPORT_H_

#include <cstddef>
#include <cstdio>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "enforce/internal/core/status.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/trace.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// How much a report shows.
struct ReportOptions {
  bool source = true;  // Show the lines around the check, if its file is there and unchanged.
  std::size_t max_frames = 64;  // The most lines of each trace.

  // Prefixes of a framework's functions, source files or libraries, between commas:
  // "asio::,/usr/include/boost/". A run of such frames is folded, as the standard library's are.
  std::string_view fold = {};
};

namespace internal {
ENFORCE_INTERNAL_EXPORT void WriteReport(const std::exception& exception,
                                         const ReportOptions& options, TextSink sink) noexcept;

// An exception's traits are not asked for, since they may come later.
template <class T>
using IfReportable =
    InOrder<std::enable_if_t<!std::is_base_of_v<std::exception, T> && !std::is_pointer_v<T>>,
            std::enable_if_t<!kCompiles<LacksTraits, T>>>;
}  // namespace internal

// The class, the message, the values, the notes, the source, the trace, and the same for each
// cause, as plain text. Control characters are escaped. If memory runs out it is shorter, and never
// throws.
ENFORCE_INTERNAL_HIDDEN inline std::string Report(const std::exception& exception,
                                                  const ReportOptions& options = {}) noexcept {
  std::string text;
  internal::WriteReport(exception, options, internal::AssignTo<std::string>{text});
  return text;
}

// The error that `ENFORCE_OK` would throw for a status, or none if it is OK. Like `ENFORCE_OK`, it
// frees a status that is a pointer.
template <class AnyStatus>
ENFORCE_INTERNAL_HIDDEN ENFORCE_INTERNAL_ALWAYS_INLINE std::optional<Error> ErrorOf(
    const AnyStatus& status) noexcept {
  const internal::Details details = internal::CheckStatus(status);
  if (details.type == nullptr) return std::nullopt;
  return internal::ErrorOfStatus(details);
}

// The report of that error, or "OK". For a status that is a pointer, call `ErrorOf` yourself.
template <class AnyStatus, class = internal::IfReportable<AnyStatus>>
ENFORCE_INTERNAL_HIDDEN ENFORCE_INTERNAL_ALWAYS_INLINE std::string Report(
    const AnyStatus& status, const ReportOptions& options = {}) noexcept {
  const std::optional<Error> error = ErrorOf(status);
  return error ? Report(*error, options) : "OK\n";
}

// Writes the report, in colour if `out` is a terminal and `NO_COLOR` is not set.
ENFORCE_INTERNAL_EXPORT void PrintReport(const std::exception& exception, std::FILE* out = stderr,
                                         const ReportOptions& options = {}) noexcept;

// Where the exception was thrown. For one that is not an `Error`, this is empty unless the program
// links `enforce::foreign_traces`.
ENFORCE_INTERNAL_EXPORT StackTrace TraceOf(const std::exception& exception) noexcept;

// From now on an uncaught exception prints its report to standard error, and a fatal signal a
// trace. Earlier handlers still run, and the process ends by the original signal. A stack overflow
// is reported only in the threads that have called this; calling it again does nothing more than
// that.
ENFORCE_INTERNAL_EXPORT void InstallCrashHandler();

// The same, and from now on the output goes to `descriptor`, which you keep open.
ENFORCE_INTERNAL_EXPORT void InstallCrashHandler(int descriptor);

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_REPORT_H_
