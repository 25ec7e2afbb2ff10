// `grpc::Status` without gRPC, whose headers are slow. examples/grpc_worker.cc has the real one.

#ifndef ENFORCE_TESTS_SUPPORT_WIRE_H_
#define ENFORCE_TESTS_SUPPORT_WIRE_H_

#include "enforce/internal/wire.h"

namespace enforce {

struct Wire : internal::WireStatus {};

template <>
struct StatusTraits<Wire> {
  static bool IsOk(const Wire& wire) { return wire.code == 0; }
  static void Describe(const Wire& wire, StatusReport& report) { DescribeWire(wire, report); }
};

}  // namespace enforce

#endif  // ENFORCE_TESTS_SUPPORT_WIRE_H_
