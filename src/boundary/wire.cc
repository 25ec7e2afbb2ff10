#include "enforce/internal/boundary/wire.h"

#include <cstddef>
#include <new>
#include <string>
#include <string_view>
#include <typeinfo>

#include "enforce/internal/boundary/any_exception.h"
#include "src/boundary/canonical.h"
#include "src/boundary/json_syntax.h"
#include "src/boundary/json_writer.h"
#include "src/boundary/rpc_status.h"
#include "src/core/classes.h"
#include "src/core/error_data.h"
#include "src/core/other_classes.h"
#include "src/format/text.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

namespace {

// A new error with only what any peer may know. It starts from nothing, so that a field which
// errors gain later is withheld too.
Error PublicPart(const Error& error, const std::type_info& thrown) {
  const ErrorData& data = ErrorData::Of(error);
  Draft draft;
  draft.SetLocation("", 0, "");
  draft.native_code = data.native_code;
  draft.sticky = data.sticky;
  for (const Field field : {kClassName, kOrigin, kVendor, kNativeName})
    draft.Set(field, data[field]);
  if (data[kClassName].empty() && !IsStockClass(error, thrown)) {
    draft.Set(kClassName, NameOfClass(thrown));
  }
  // Another library's `what()` may hold anything: paths, values, a whole trace.
  const std::string_view message = data.foreign ? "" : data[kMessage];
  draft.StartWhat();
  draft.text << CodeName(error.code());
  if (!message.empty() || !data[kNativeName].empty()) draft.text << ": ";
  draft.Set(kMessage, message);
  if (message.empty()) draft.text << data[kNativeName];
  return draft.Finish(error.code());
}

}  // namespace

// On the wire the message may triple, and the details, which repeat it, grow by a third.
int ToWire(const std::exception& exception, bool internals,
           FunctionRef<void(const WireStatus&)> take) noexcept {
  constexpr std::size_t kMessageBytes = 400;
  constexpr std::size_t kJsonBytes = 4150;
  const Error error = AsError(exception);
  const int code = CanonicalCodeOf(error);
  try {
    const json::Written written =
        internals ? json::Write(exception, {true, kJsonBytes})
                  : json::Write(PublicPart(error, TypeOf(exception)), {false, kJsonBytes});
    const std::string what = json::ToUtf8(Clip(written.what, kMessageBytes));
    const std::string_view message = Clip(what, kMessageBytes);
    take({code, message, WriteRpcStatus(code, message, written.json)});
    return 0;
  } catch (const std::bad_alloc&) {
    return code;
  }
}

void DescribeWire(const WireStatus& status, StatusReport& report) {
  const CanonicalStatus canonical = {kGrpcVendor, status.code, status.message};
  canonical.Describe(report);
  canonical.DescribeJson(FindJsonInRpcStatus(status.details), report);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
