// Any exception as an `Error`.

#ifndef ENFORCE_SRC_BOUNDARY_NATURAL_H_
#define ENFORCE_SRC_BOUNDARY_NATURAL_H_

#include <exception>

#include "enforce/exception.h"
#include "enforce/status.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// An exception that has crossed a boundary inside the process.
struct Original {
  // Keeps the exception itself if it is the one being handled. A copy has only a stock class.
  explicit Original(const std::exception& exception) noexcept;

  // For the exception that is being handled, when it is no `std::exception`.
  Original() noexcept;

  std::exception_ptr Pointer() const noexcept;

  // Makes `ENFORCE_OK` throw a new error of the same code and origin, whose cause this is.
  void DescribeAsCause(StatusReport& report) const noexcept;

  // The same if the user gives a message. If not, `ENFORCE_OK` throws this again.
  void Describe(StatusReport& report) const noexcept;

  Error error;
  std::exception_ptr exact;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_BOUNDARY_NATURAL_H_
