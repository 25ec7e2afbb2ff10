#ifndef ENFORCE_SRC_REPORT_SOURCE_H_
#define ENFORCE_SRC_REPORT_SOURCE_H_

#include "enforce/exception.h"
#include "src/report/page.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Writes the lines around the error's check, if they are known to be those that were compiled.
void WriteSource(const Error& error, Page& page);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_REPORT_SOURCE_H_
