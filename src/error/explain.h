#ifndef ENFORCE_SRC_ERROR_EXPLAIN_H_
#define ENFORCE_SRC_ERROR_EXPLAIN_H_

#include "enforce/internal/failure.h"
#include "src/error/error_data.h"
#include "src/error/site.h"

namespace enforce::internal {

// Adds the line that says what the check expected and received, and records its pieces as the
// draft's condition and operands.
void Explain(const Site& site, const Failure& failure, Draft& draft);

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_EXPLAIN_H_
