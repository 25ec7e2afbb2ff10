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
#include <string>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/boundary/wire.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// By default the peer learns the class, the codes, and the message that you gave the check. With
// `kSend` it also learns the values, the notes, the location, the causes and the traces.
enum class Internals : bool {
  kWithhold,  // The default.
  kSend,      // For a peer that you trust.
};

// The details are a `google.rpc.Status` that holds the error's JSON, cut so that the status fits
// gRPC's default 8 KiB of metadata. If no memory is left, it has only its code.
ENFORCE_INTERNAL_HIDDEN inline grpc::Status ToGrpcStatus(
    const std::exception& exception, Internals internals = Internals::kWithhold) noexcept {
  grpc::Status status;
  const int bare_code = internal::ToWire(
      exception, internals == Internals::kSend, [&](const internal::WireStatus& wire) {
        status = {static_cast<grpc::StatusCode>(wire.code), std::string(wire.message),
                  std::string(wire.details)};
      });
  if (bare_code != 0) status = {static_cast<grpc::StatusCode>(bare_code), ""};
  return status;
}

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<grpc::Status> {
  static bool IsOk(const grpc::Status& status) { return status.ok(); }
  static void Describe(const grpc::Status& status, StatusReport& report) {
    std::string message;
    std::string details;
    internal::AsFarAsMemoryLasts([&] {  // The code still picks the class.
      message = status.error_message();
      details = status.error_details();
    });
    internal::DescribeWire({status.error_code(), message, details}, report);
  }
  static grpc::Status From(const Error& error) noexcept { return ToGrpcStatus(error); }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_GRPC_H_
