// The fields of a gRPC status and of an Abseil one, so that the library needs neither.

#ifndef ENFORCE_INTERNAL_BOUNDARY_WIRE_H_
#define ENFORCE_INTERNAL_BOUNDARY_WIRE_H_

#include <exception>
#include <string_view>

#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/function_ref.h"
#include "enforce/internal/platform/span.h"
#include "enforce/status.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct WireStatus {
  int code;
  std::string_view message;
  std::string_view details;
};

struct Payload {
  std::string_view url;
  std::string_view bytes;
};

struct AbseilStatus {
  int code;
  std::string_view message;
  Span<Payload> payloads;
};

// Each passes the status to `take`. If memory runs out before or in that, it returns the code to
// make a bare status of, and otherwise 0.
ENFORCE_INTERNAL_EXPORT int ToWire(const std::exception& exception, bool internals,
                                   FunctionRef<void(const WireStatus&)> take) noexcept;

// `ours` is one more payload, unless it is empty. The status is to point to those very bytes, which
// lead to the original exception until they are given to `ReleasePayload`.
ENFORCE_INTERNAL_EXPORT int ToAbseil(
    const std::exception& exception,
    FunctionRef<void(const AbseilStatus&, Payload ours)> take) noexcept;
ENFORCE_INTERNAL_EXPORT void ReleasePayload(const char* bytes) noexcept;

ENFORCE_INTERNAL_EXPORT void DescribeWire(const WireStatus& status, StatusReport& report);
ENFORCE_INTERNAL_EXPORT void DescribeAbseil(const AbseilStatus& status, StatusReport& report);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_BOUNDARY_WIRE_H_
