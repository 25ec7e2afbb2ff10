#include "enforce/internal/boundary/wire.h"

#include <cstddef>
#include <new>

#include "enforce/internal/boundary/any_exception.h"
#include "src/boundary/canonical.h"
#include "src/boundary/json_writer.h"
#include "src/format/text.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// On the wire the message may triple, and the details grow by a third.
int ToWire(const std::exception& exception, bool internals,
           FunctionRef<void(const WireStatus&)> take) noexcept {
  constexpr std::size_t kMessageBytes = 400;
  constexpr std::size_t kDetailBytes = 4600;
  const int code = CanonicalCodeOf(AsError(exception));
  try {
    const json::Written written = json::Write(exception, {internals, kDetailBytes});
    take({code, Clip(written.what, kMessageBytes), written.json});
    return 0;
  } catch (const std::bad_alloc&) {
    return code;
  }
}

void DescribeWire(const WireStatus& status, StatusReport& report) {
  const CanonicalStatus canonical = {kGrpcVendor, status.code, status.message};
  canonical.Describe(report);
  canonical.DescribeJson(status.details, report);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
