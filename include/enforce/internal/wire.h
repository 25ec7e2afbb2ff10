// The fields of a gRPC status, so that the library needs no gRPC.

#ifndef ENFORCE_INTERNAL_WIRE_H_
#define ENFORCE_INTERNAL_WIRE_H_

#include <exception>
#include <string>

#include "enforce/internal/attributes.h"
#include "enforce/status.h"

namespace enforce::internal {

struct WireStatus {
  int code;
  std::string message;
  std::string details;
};

ENFORCE_INTERNAL_EXPORT WireStatus ToWire(const std::exception& exception, bool internals) noexcept;
ENFORCE_INTERNAL_EXPORT void DescribeWire(const WireStatus& wire, StatusReport& report);

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_WIRE_H_
