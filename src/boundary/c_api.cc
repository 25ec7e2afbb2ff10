#include "enforce/c_api.h"

#include <array>
#include <new>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "enforce/internal/boundary/any_exception.h"
#include "src/boundary/natural.h"
#include "src/core/fail.h"
#include "src/core/reserve.h"
#include "src/platform/fork.h"
#include "src/platform/shared.h"

using enforce::internal::Lazy;
using enforce::internal::Original;

struct enforce_status {  // NOLINT(readability-identifier-naming)
  // Copies that end in a NUL: the user's message, the vendor, the native name, and then the notes.
  enum { kMessage, kVendor, kNativeName, kFirstNote };

  explicit enforce_status(Original crossed) : original(std::move(crossed)) {}

  Original original;
  bool shared = false;
  Lazy<std::vector<std::string>> strings;
  Lazy<std::string> trace;
  Lazy<enforce_status> cause;
};

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace {

// For when not even a reserved block is left. Each has only its code.
struct SharedStatuses {
  SharedStatuses() {
    for (std::size_t code = 0; code < by_code.size(); ++code) {
      const Error error(internal::ErrorState{nullptr, static_cast<Code>(code)});
      by_code[code].emplace(Original(error)).shared = true;
    }
  }

  std::array<std::optional<enforce_status>, internal::kCodeCount> by_code;
};

internal::Guarded<SharedStatuses> shared_statuses;

enforce_status* Wrap(const Original& original) {
  if (auto* const status = internal::NewInBlock<enforce_status>(original)) return status;
  return &*shared_statuses.Lock()->by_code[static_cast<std::size_t>(original.error.code())];
}

const char* StringAt(const enforce_status* status, std::size_t index) {
  if (status == nullptr) return "";
  const std::vector<std::string>* const strings = status->strings.Get([&] {
    const Error& error = status->original.error;
    const internal::Extras extras = internal::ExtrasOf(error);
    std::vector<std::string> all = {std::string(error.message()), std::string(extras.vendor),
                                    std::string(extras.native_name)};
    for (const std::string_view note : error.notes()) all.emplace_back(note);
    return all;
  });
  return strings != nullptr ? (*strings)[index].c_str() : "";
}

SourceLocation LocationOf(const enforce_status* status) {
  return status != nullptr ? status->original.error.location() : SourceLocation();
}

internal::Extras ExtrasOf(const enforce_status* status) {
  return status != nullptr ? internal::ExtrasOf(status->original.error) : internal::Extras();
}

}  // namespace

enforce_status* internal::NewStatus(const std::exception* exception) noexcept {
  return Wrap(exception != nullptr ? Original(*exception) : Original());
}

void StatusTraits<enforce_status*>::Describe(enforce_status* status, StatusReport& report) {
  status->original.Describe(report);
  enforce_status_free(status);
}

ENFORCE_INTERNAL_END_NAMESPACE

enforce_status* enforce_status_create(int code, const char* message) {
  namespace internal = enforce::internal;
  return enforce::Wrap(Original(enforce::Error(
      internal::MakeError(static_cast<enforce::Code>(code), internal::VendorText(message), {},
                          ENFORCE_INTERNAL_RETURN_ADDRESS))));
}

void enforce_status_free(enforce_status* status) {
  if (status == nullptr || status->shared) return;
  enforce::internal::DeleteBlock(status);
}

int enforce_status_code(const enforce_status* status) {
  return status != nullptr ? static_cast<int>(status->original.error.code()) : -1;
}

const char* enforce_status_code_name(const enforce_status* status) {
  return status != nullptr ? enforce::CodeName(status->original.error.code()) : "";
}

const char* enforce_status_message(const enforce_status* status) {
  return status != nullptr ? status->original.error.what() : "";
}

const char* enforce_status_user_message(const enforce_status* status) {
  return enforce::StringAt(status, enforce_status::kMessage);
}

const char* enforce_status_file(const enforce_status* status) {
  return enforce::LocationOf(status).file;
}

int enforce_status_line(const enforce_status* status) { return enforce::LocationOf(status).line; }

const char* enforce_status_function(const enforce_status* status) {
  return enforce::LocationOf(status).function;
}

const char* enforce_status_vendor(const enforce_status* status) {
  return enforce::StringAt(status, enforce_status::kVendor);
}

int enforce_status_native_code(const enforce_status* status) {
  return enforce::ExtrasOf(status).native_code;
}

const char* enforce_status_native_name(const enforce_status* status) {
  return enforce::StringAt(status, enforce_status::kNativeName);
}

int enforce_status_is_sticky(const enforce_status* status) {
  return enforce::ExtrasOf(status).sticky ? 1 : 0;
}

size_t enforce_status_note_count(const enforce_status* status) {
  return status != nullptr ? status->original.error.notes().size() : 0;
}

const char* enforce_status_note(const enforce_status* status, size_t index) {
  return index < enforce_status_note_count(status)
             ? enforce::StringAt(status, enforce_status::kFirstNote + index)
             : "";
}

const char* enforce_status_trace(const enforce_status* status) {
  if (status == nullptr) return "";
  const std::string* const text =
      status->trace.Get([&] { return status->original.error.trace().ToString(); });
  return text != nullptr ? text->c_str() : "";
}

const enforce_status* enforce_status_cause(const enforce_status* status) {
  const std::exception_ptr cause = status != nullptr ? status->original.error.cause() : nullptr;
  if (!cause) return nullptr;
  return status->cause.Get(
      [&] { return enforce_status(Original(enforce::internal::AsError(cause))); });
}
