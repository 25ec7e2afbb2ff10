#include "enforce/absl_status.h"

#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <string>
#include <utility>

#include "absl/strings/cord.h"
#include "src/base/fork_gate.h"
#include "src/base/immortal.h"
#include "src/boundary/canonical.h"
#include "src/boundary/json_writer.h"
#include "src/boundary/natural.h"
#include "src/error/error_data.h"
#include "src/error/evidence.h"

namespace enforce {
namespace internal {
namespace {

// The type URL of the payload, which is the error's JSON without its internals.
constexpr char kPayload[] = "type.googleapis.com/enforce.ErrorJson";

// The status that an error was thrown for.
struct Attachment {
  absl::Status status;
  bool is_whole;  // If not, only its payloads count.
};

struct Crossing {
  Original original;
  json::Written written;
};

// A payload's bytes are JSON, which any process can read. In this one, their address also leads to
// the original, with its own class and its trace, for as long as a status holds them.
class Payloads {
 public:
  static Payloads& Get() {
    static Immortal<Payloads> payloads;
    return *payloads;
  }

  absl::Cord Make(const std::shared_ptr<const Crossing>& crossing) {
    const absl::string_view bytes = crossing->written.json;
    absl::Cord payload = absl::MakeCordFromExternal(bytes, [this, crossing] {
      const GatedLock lock(inner_gate, mutex_);
      by_address_.erase(crossing->written.json.data());
    });
    const GatedLock lock(inner_gate, mutex_);
    by_address_[bytes.data()] = crossing.get();
    return payload;
  }

  // It lives as long as `payload`. Null if that is a copy.
  const Crossing* Find(const absl::Cord& payload) {
    const auto flat = payload.TryFlat();
    const GatedLock lock(inner_gate, mutex_);
    const auto found = by_address_.find(flat ? flat->data() : nullptr);
    return found != by_address_.end() ? found->second : nullptr;
  }

 private:
  std::mutex mutex_;
  std::map<const char*, const Crossing*> by_address_;
};

absl::Status NewStatus(const std::exception& exception, const Original& original) {
  const Error& error = original.error;
  const auto* const attached =
      static_cast<const Attachment*>(ErrorData::Of(error).attachment.get());
  if (attached != nullptr && attached->is_whole && error.message().empty() &&
      error.notes().empty()) {
    return attached->status;
  }

  const auto crossing = std::make_shared<const Crossing>(
      Crossing{original, json::Write(exception, {/*internals=*/false})});
  absl::Status status(CanonicalCodeOf(error), crossing->written.what);
  if (attached != nullptr) {
    attached->status.ForEachPayload(
        [&](absl::string_view url, const absl::Cord& payload) { status.SetPayload(url, payload); });
  }
  status.SetPayload(kPayload, Payloads::Get().Make(crossing));
  return status;
}

bool HasOtherPayloads(const absl::Status& status) {
  bool found = false;
  status.ForEachPayload(
      [&](absl::string_view url, const absl::Cord&) { found |= url != kPayload; });
  return found;
}

// A copy that holds the payloads of `status`, for `ToStatus` to pass on. It has a stock class, so
// an original that has another becomes its cause.
Original WithPayloads(const Original& original, absl::Status status) {
  status.ErasePayload(kPayload);  // Or each round trip would keep the one before it alive.
  Draft draft;
  draft.CopyFrom(original.error);
  draft.attachment = std::make_shared<const Attachment>(Attachment{std::move(status), false});
  if (original.exact) draft.cause = original.exact;
  return Original(Error(ErrorState{draft.Finish(), ErrorData::IdentityOf(original.error)}));
}

void DescribeAbseil(const absl::Status& status, StatusReport& report) {
  const CanonicalStatus canonical = {
      kAbseilVendor, status.raw_code(), {status.message().data(), status.message().size()}};
  canonical.Describe(report);
  EvidenceDraft::Of(report).attachment =
      std::make_shared<const Attachment>(Attachment{status, true});
  const auto payload = status.GetPayload(kPayload);
  if (!payload) return;
  const Crossing* const crossing = Payloads::Get().Find(*payload);
  if (crossing == nullptr) return canonical.DescribeJson(std::string(*payload), report);
  const Original& original = crossing->original;
  if (!canonical.StandsFor(original, crossing->written.what, report)) return;
  const bool has_others = HasOtherPayloads(status) || ErrorData::Of(original.error).attachment;
  (has_others ? WithPayloads(original, status) : original).Describe(report);
}

}  // namespace
}  // namespace internal

absl::Status ToStatus(const std::exception& exception) noexcept {
  const internal::Original original(exception);
  try {
    return internal::NewStatus(exception, original);
  } catch (const std::bad_alloc&) {
    return {internal::CanonicalCodeOf(original.error), ""};  // This needs no memory.
  }
}

void StatusTraits<absl::Status>::Describe(const absl::Status& status, StatusReport& report) {
  internal::DescribeAbseil(status, report);
}

}  // namespace enforce
