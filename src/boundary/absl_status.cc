#include "enforce/absl_status.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/cord.h"
#include "enforce/internal/boundary.h"
#include "enforce/internal/wire.h"
#include "enforce/json.h"
#include "src/base/immortal.h"
#include "src/boundary/natural.h"
#include "src/error/error_data.h"
#include "src/error/evidence.h"

namespace enforce {
namespace internal {
namespace {

using absl::StatusCode;

// Each direction takes the first row that has its code.
constexpr std::pair<Code, StatusCode> kCodes[] = {
    {Code::kUnknown, StatusCode::kUnknown},
    {Code::kInvalidArgument, StatusCode::kInvalidArgument},
    {Code::kNotFound, StatusCode::kNotFound},
    {Code::kOutOfRange, StatusCode::kOutOfRange},
    {Code::kAlreadyExists, StatusCode::kAlreadyExists},
    {Code::kResourceExhausted, StatusCode::kResourceExhausted},
    {Code::kPreconditionNotMet, StatusCode::kFailedPrecondition},
    {Code::kPermissionDenied, StatusCode::kPermissionDenied},
    {Code::kExecutionTimeout, StatusCode::kDeadlineExceeded},
    {Code::kUnimplemented, StatusCode::kUnimplemented},
    {Code::kUnavailable, StatusCode::kUnavailable},
    {Code::kFatal, StatusCode::kInternal},
    {Code::kCancelled, StatusCode::kCancelled},
    {Code::kExternal, StatusCode::kUnknown},
    {Code::kInvalidType, StatusCode::kInvalidArgument},
    {Code::kUnavailable, StatusCode::kAborted},
    {Code::kFatal, StatusCode::kDataLoss},
    {Code::kPermissionDenied, StatusCode::kUnauthenticated},
};

StatusCode ToCanonical(Code code) {
  return std::find_if(std::begin(kCodes), std::end(kCodes),
                      [&](auto row) { return row.first == code; })
      ->second;
}

Code FromCanonical(StatusCode code) {
  const auto* const row =
      std::find_if(std::begin(kCodes), std::end(kCodes), [&](auto r) { return r.second == code; });
  return row != std::end(kCodes) ? row->first : Code::kUnknown;
}

// A payload's bytes are JSON, which any process can read. In this one, their address also leads to
// the original, with its own class and its trace, for as long as a status holds them.
class Payloads {
 public:
  static Payloads& Get() {
    static Immortal<Payloads> payloads;
    return *payloads;
  }

  absl::Cord Make(const Original& original, std::string json) {
    auto entry = std::make_shared<const Entry>(Entry{original, std::move(json)});
    const absl::string_view bytes = entry->json;
    absl::Cord payload = absl::MakeCordFromExternal(bytes, [this, entry] {
      const std::lock_guard<std::mutex> lock(mutex_);
      by_address_.erase(entry->json.data());
    });
    const std::lock_guard<std::mutex> lock(mutex_);
    by_address_[bytes.data()] = &entry->original;
    return payload;
  }

  // It lives as long as `payload`. Null if that is a copy.
  const Original* Find(const absl::Cord& payload) {
    const auto flat = payload.TryFlat();
    const std::lock_guard<std::mutex> lock(mutex_);
    const auto found = by_address_.find(flat ? flat->data() : nullptr);
    return found != by_address_.end() ? found->second : nullptr;
  }

 private:
  struct Entry {
    Original original;
    std::string json;
  };

  std::mutex mutex_;
  std::map<const char*, const Original*> by_address_;
};

std::optional<Original> ReadJson(std::string_view json) {
  try {
    return Original(AsError(FromJson(json)));
  } catch (const InvalidArgumentError&) {  // The status still has its code and its message.
    return std::nullopt;
  }
}

std::optional<Original> ReadPayload(const absl::Status& status) {
  const auto payload = status.GetPayload(kStatusPayload);
  if (!payload) return std::nullopt;
  if (const Original* original = Payloads::Get().Find(*payload)) return *original;
  return ReadJson(std::string(*payload));
}

}  // namespace

// On the wire the message may triple, and the details grow by a third.
WireStatus ToWire(const std::exception& exception, bool internals) {
  constexpr std::size_t kMessageBytes = 400;
  constexpr std::size_t kDetailBytes = 4600;
  const Error error = AsError(exception);
  Text message;
  message << CodeName(error.code()) << ": " << Clip(error.message(), kMessageBytes);
  return {static_cast<int>(ToCanonical(error.code())), std::string(message.view()),
          ToJson(exception, {internals, kDetailBytes})};
}

void DescribeWire(const WireStatus& status, StatusReport& report) {
  const auto code = static_cast<StatusCode>(status.code);
  report.Set("gRPC", status.code, absl::StatusCodeToString(code), status.message,
             FromCanonical(code));
  if (const std::optional<Original> original = ReadJson(status.details)) original->Describe(report);
}

}  // namespace internal

absl::Status ToStatus(const std::exception& exception) {
  const internal::Original original(exception);
  const Error& error = original.error;
  const internal::ErrorData& data = internal::ErrorData::Of(error);
  const auto* const attached = static_cast<const absl::Status*>(data.attachment.get());
  if (attached != nullptr && error.message().empty() && error.notes().empty()) return *attached;

  absl::Status status(attached != nullptr ? attached->code() : internal::ToCanonical(error.code()),
                      {data.what.data(), data.what.size()});
  if (attached != nullptr) {
    attached->ForEachPayload(
        [&](absl::string_view url, const absl::Cord& payload) { status.SetPayload(url, payload); });
  }
  status.SetPayload(
      internal::kStatusPayload,
      internal::Payloads::Get().Make(original, ToJson(exception, {/*internals=*/false})));
  return status;
}

void StatusTraits<absl::Status>::Describe(const absl::Status& status, StatusReport& report) {
  const std::string_view message(status.message().data(), status.message().size());
  report.Set("absl::Status", status.raw_code(), absl::StatusCodeToString(status.code()), message,
             internal::FromCanonical(status.code()));
  internal::EvidenceDraft::Of(report).attachment = std::make_shared<const absl::Status>(status);
  const std::optional<internal::Original> original = internal::ReadPayload(status);
  if (!original) return;
  // Someone may have added to the status since. The original would not carry that on.
  int payloads = 0;
  status.ForEachPayload([&](absl::string_view, const absl::Cord&) { ++payloads; });
  const bool reworded = message != internal::ExtrasOf(original->error).what;
  original->Describe(report, /*as_cause=*/payloads > 1 || reworded);
  if (reworded) report.AddDetail(message);
}

}  // namespace enforce
