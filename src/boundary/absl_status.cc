// The library's side of enforce/absl_status.h.

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <map>
#include <memory>
#include <new>
#include <string_view>
#include <utility>
#include <vector>

#include "enforce/internal/boundary/wire.h"
#include "src/boundary/canonical.h"
#include "src/boundary/json_writer.h"
#include "src/boundary/natural.h"
#include "src/core/details.h"
#include "src/core/error_data.h"
#include "src/platform/fork.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// An error keeps the status that it was thrown for as its attachment: a list of texts, each after
// its size. The first is the code's bytes, or empty if only the payloads count.
Piece Attach(const AbseilStatus& status, bool is_whole, Text& out) {
  const auto add = [&](std::string_view text) {
    const std::size_t size = text.size();
    out << std::string_view(reinterpret_cast<const char*>(&size), sizeof(size)) << text;
  };
  return out.Written([&] {
    add({reinterpret_cast<const char*>(&status.code), is_whole ? sizeof(status.code) : 0});
    add(is_whole ? status.message : "");
    for (const Payload& payload : status.payloads) {
      if (!is_whole && payload.url == kJsonTypeUrl) continue;
      add(payload.url);
      add(payload.bytes);
    }
  });
}

struct Attached {
  explicit Attached(std::string_view bytes) {
    std::vector<std::string_view> texts;
    for (std::size_t size = 0; bytes.size() >= sizeof(size); bytes.remove_prefix(size)) {
      std::memcpy(&size, bytes.data(), sizeof(size));
      bytes.remove_prefix(sizeof(size));
      if (size > bytes.size()) return;  // Memory was short, and it was cut.
      texts.push_back(bytes.substr(0, size));
    }
    if (texts.size() < 2) return;
    texts[0].copy(reinterpret_cast<char*>(&code), sizeof(code));
    message = texts[1];
    for (std::size_t i = 3; i < texts.size(); i += 2) payloads.push_back({texts[i - 1], texts[i]});
  }

  int code = 0;
  std::string_view message;
  std::vector<Payload> payloads;
};

struct Crossing {
  Original original;
  json::Written written;
};

// A payload's bytes are JSON, which any process can read. In this one, their address also leads to
// the original, with its own class and its trace, for as long as a status holds them.
Guarded<std::map<const char*, std::unique_ptr<const Crossing>>> crossings;

const Crossing& AddCrossing(Crossing crossing) {
  auto owned = std::make_unique<const Crossing>(std::move(crossing));
  const char* const address = owned->written.json.data();
  const auto locked = crossings.Lock();
  auto& entry = (*locked)[address];
  return *(entry = std::move(owned));
}

// Null if the bytes are a copy.
const Crossing* FindCrossing(const char* bytes) {
  const auto locked = crossings.Lock();
  const auto found = locked->find(bytes);
  return found != locked->end() ? found->second.get() : nullptr;
}

// A copy that holds the payloads of `status`, for `ToStatus` to pass on. It has a stock class, so
// an original that has another becomes its cause.
Original WithPayloads(const Original& original, const AbseilStatus& status) {
  Draft draft;
  draft.texts[kAttachment] = Attach(status, false, draft.text);
  draft.CopyFrom(original.error);
  if (original.exact) draft.cause = original.exact;
  return Original(draft.Finish(original.error.code()));
}

}  // namespace

int ToAbseil(const std::exception& exception,
             FunctionRef<void(const AbseilStatus&, Payload ours)> take) noexcept {
  const Original original(exception);
  const Error& error = original.error;
  const int code = CanonicalCodeOf(error);
  try {
    const Attached attached(ErrorData::Of(error)[kAttachment]);
    const Span<Payload> payloads(attached.payloads.data(), attached.payloads.size());
    if (attached.code != 0 && error.message().empty() && error.notes().empty()) {
      take({attached.code, attached.message, payloads}, {});
    } else {
      const json::Written& written =
          AddCrossing({original, json::Write(exception, {/*internals=*/false})}).written;
      take({code, written.what, payloads}, {kJsonTypeUrl, written.json});
    }
    return 0;
  } catch (const std::bad_alloc&) {
    return code;
  }
}

void ReleasePayload(const char* bytes) noexcept {
  const auto taken = crossings.Lock()->extract(bytes);  // It is destroyed outside the lock.
}

void DescribeAbseil(const AbseilStatus& status, StatusReport& report) {
  const CanonicalStatus canonical = {kAbseilVendor, status.code, status.message};
  canonical.Describe(report);
  DetailsBody& details = DetailsBody::Of(report);
  details.attachment = Attach(status, true, details.text);
  const Payload* const ours = std::find_if(status.payloads.begin(), status.payloads.end(),
                                           [](const Payload& p) { return p.url == kJsonTypeUrl; });
  if (ours == status.payloads.end()) return;
  const Crossing* const crossing = FindCrossing(ours->bytes.data());
  if (crossing == nullptr) return canonical.DescribeJson(ours->bytes, report);
  const Original& original = crossing->original;
  if (!canonical.StandsFor(original, crossing->written.what, report)) return;
  const bool has_others =
      status.payloads.size() > 1 || !ErrorData::Of(original.error)[kAttachment].empty();
  (has_others ? WithPayloads(original, status) : original).Describe(report);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
