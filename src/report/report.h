#ifndef ENFORCE_SRC_REPORT_REPORT_H_
#define ENFORCE_SRC_REPORT_REPORT_H_

#include "enforce/trace.h"

namespace enforce::internal {

// Prints the report of the exception that is being handled, of any type, to standard error. `here`
// stands in for a trace that it lacks.
void PrintUncaught(const StackTrace& here) noexcept;

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_REPORT_REPORT_H_
