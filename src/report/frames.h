#ifndef ENFORCE_SRC_REPORT_FRAMES_H_
#define ENFORCE_SRC_REPORT_FRAMES_H_

#include "enforce/report.h"
#include "enforce/trace.h"
#include "src/report/page.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Writes a trace in at most `max_frames` lines and a mark. It folds recursion and runs of
// library frames, and leaves out the outer frames that `shown` has too.
void WriteFrames(const StackTrace& trace, const StackTrace& shown, const ReportOptions& options,
                 Page& page);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_REPORT_FRAMES_H_
