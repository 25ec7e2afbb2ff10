#ifndef ENFORCE_SRC_REPORT_REPORT_H_
#define ENFORCE_SRC_REPORT_REPORT_H_

#include <string>

#include "enforce/trace.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The report of the exception that is being handled, of any type. `here` stands in for a trace that
// it lacks.
std::string ReportUncaught(const StackTrace& here, bool to_stderr) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_REPORT_REPORT_H_
