#include "enforce/internal/wire.h"

#include <cstddef>
#include <new>
#include <utility>

#include "enforce/internal/boundary.h"
#include "src/boundary/canonical.h"
#include "src/boundary/json_writer.h"
#include "src/format/text.h"

namespace enforce::internal {

// On the wire the message may triple, and the details grow by a third.
WireStatus ToWire(const std::exception& exception, bool internals) noexcept {
  constexpr std::size_t kMessageBytes = 400;
  constexpr std::size_t kDetailBytes = 4600;
  WireStatus status = {static_cast<int>(CanonicalCodeOf(AsError(exception))), {}, {}};
  try {
    json::Written written = json::Write(exception, {internals, kDetailBytes});
    status.message = Clip(written.what, kMessageBytes);
    status.details = std::move(written.json);
  } catch (const std::bad_alloc&) {
  }
  return status;
}

void DescribeWire(const WireStatus& wire, StatusReport& report) {
  const CanonicalStatus status = {kGrpcVendor, wire.code, wire.message};
  status.Describe(report);
  status.DescribeJson(wire.details, report);
}

}  // namespace enforce::internal
