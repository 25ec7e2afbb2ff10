// `grpc::Status` without gRPC, whose headers are slow. examples/grpc_worker.cc has the real one.

#ifndef ENFORCE_TESTS_SUPPORT_WIRE_H_
#define ENFORCE_TESTS_SUPPORT_WIRE_H_

#include <exception>
#include <string>

#include "enforce/internal/boundary/wire.h"

namespace enforce {

struct Wire {
  int code;
  std::string message;
  std::string details;
};

inline Wire ToWire(const std::exception& exception, bool internals) {
  Wire wire = {};
  const int bare_code =
      internal::ToWire(exception, internals, [&](const internal::WireStatus& status) {
        wire = {status.code, std::string(status.message), std::string(status.details)};
      });
  if (bare_code != 0) wire.code = bare_code;
  return wire;
}

template <>
struct StatusTraits<Wire> {
  static bool IsOk(const Wire& wire) { return wire.code == 0; }
  static void Describe(const Wire& wire, StatusReport& report) {
    internal::DescribeWire({wire.code, wire.message, wire.details}, report);
  }
};

}  // namespace enforce

#endif  // ENFORCE_TESTS_SUPPORT_WIRE_H_
