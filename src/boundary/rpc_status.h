// `google.rpc.Status`, the form of a gRPC status's details. It is three fields, so the library
// needs no protobuf for it.

#ifndef ENFORCE_SRC_BOUNDARY_RPC_STATUS_H_
#define ENFORCE_SRC_BOUNDARY_RPC_STATUS_H_

#include <string>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// With `json` as its one detail. `message` is UTF-8.
std::string WriteRpcStatus(int code, std::string_view message, std::string_view json);

// Our detail among the status's. Empty if it has none, or if `bytes` is no such status.
std::string_view FindJsonInRpcStatus(std::string_view bytes) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_BOUNDARY_RPC_STATUS_H_
