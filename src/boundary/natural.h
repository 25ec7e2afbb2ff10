// Any exception as an `Error`.

#ifndef ENFORCE_SRC_BOUNDARY_NATURAL_H_
#define ENFORCE_SRC_BOUNDARY_NATURAL_H_

#include <exception>

#include "enforce/error.h"
#include "enforce/status.h"

namespace enforce::internal {

// An exception that has crossed a boundary inside the process.
struct Original {
  // Keeps the exception itself if it is the one being handled. A copy has only a stock class.
  explicit Original(const std::exception& exception) noexcept;

  // For the exception that is being handled, when it is no `std::exception`.
  Original() noexcept;

  // Makes `ENFORCE_OK` throw it again. With `as_cause`, or with a message of the user's, that
  // throws a new error of the same code and origin, whose cause it is.
  void Describe(StatusReport& report, bool as_cause = false) const;

  Error error;
  std::exception_ptr exact;
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_BOUNDARY_NATURAL_H_
