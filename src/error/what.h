#ifndef ENFORCE_SRC_ERROR_WHAT_H_
#define ENFORCE_SRC_ERROR_WHAT_H_

#include "enforce/code.h"
#include "enforce/internal/failure.h"
#include "src/error/error_data.h"
#include "src/error/site.h"

namespace enforce::internal {

// Writes the draft's location and its `what()`, and records the pieces of that.
void WriteWhat(const Site& site, const Failure& failure, Code code, Draft& draft);

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_WHAT_H_
