// Errors across machines, as gRPC statuses.
//
//   } catch (const std::exception& e) {
//     return enforce::ToGrpcStatus(e);                 // In the server.
//   }
//
//   ENFORCE_OK(stub->Run(&context, request, &reply));  // In the client: throws the server's error.

#ifndef ENFORCE_GRPC_H_
#define ENFORCE_GRPC_H_

#include <grpcpp/support/status.h>

#include <exception>
#include <new>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/wire.h"

namespace enforce {

// Whether the peer gets traces and the paths of source files.
enum class Internals : bool { kWithhold, kSend };

// The details are the error's JSON, cut so that the status fits gRPC's default 8 KiB of metadata.
// If no memory is left, it has only its code.
inline grpc::Status ToGrpcStatus(const std::exception& exception,
                                 Internals internals = Internals::kWithhold) noexcept {
  const internal::WireStatus wire = internal::ToWire(exception, internals == Internals::kSend);
  const auto code = static_cast<grpc::StatusCode>(wire.code);
  try {
    return {code, wire.message, wire.details};
  } catch (const std::bad_alloc&) {
    return {code, ""};
  }
}

template <>
struct StatusTraits<grpc::Status> {
  static bool IsOk(const grpc::Status& status) { return status.ok(); }
  static void Describe(const grpc::Status& status, StatusReport& report) {
    internal::WireStatus wire = {status.error_code(), {}, {}};
    try {
      wire.message = status.error_message();
      wire.details = status.error_details();
    } catch (const std::bad_alloc&) {  // The code still picks the class.
    }
    internal::DescribeWire(wire, report);
  }
};

}  // namespace enforce

#endif  // ENFORCE_GRPC_H_
