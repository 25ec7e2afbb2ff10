// Teaches `ENFORCE_OK` a type of status. Each vendor's header does no more than this:
//
//   template <>
//   struct enforce::StatusTraits<acme_status> {
//     static bool IsOk(acme_status status) { return status == ACME_OK; }
//     static void Describe(acme_status status, enforce::StatusReport& report) {
//       report.Set("Acme", status, acme_name(status), acme_describe(status),
//                  status == ACME_NO_MEMORY ? Code::kResourceExhausted : Code::kExternal);
//     }
//   };
//
// `Describe` runs exactly once for a status that is not OK, before the user's message is evaluated.
// It is the place to read the vendor's last message, and to release the status.
//
// With a `From`, the checks of enforce/return.h can return that type:
//
//     static acme_status From(const enforce::Error& error) { return acme_fail(error.what()); }
//
// A type that holds either a value or a status may also have `FailureOf(Result&&)`, which yields
// the status, and a `From` for that. A failure is then passed on with no change.

#ifndef ENFORCE_STATUS_H_
#define ENFORCE_STATUS_H_

#include <string_view>

#include "enforce/code.h"
#include "enforce/exception.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

struct Origin;

namespace internal {

struct DetailsBody;

// A string, or a C string that may be null.
struct VendorText : std::string_view {
  template <class String>
  VendorText(const String& text) : std::string_view(text) {}              // NOLINT(*-explicit-*)
  VendorText(char* text) : VendorText(static_cast<const char*>(text)) {}  // NOLINT
  VendorText(const char* text) : std::string_view(text != nullptr ? text : "") {}  // NOLINT
};

}  // namespace internal

// Takes what is known about a failed status. It copies the text at once, and never throws.
class ENFORCE_INTERNAL_EXPORT StatusReport {
 public:
  // This is for the library.
  explicit StatusReport(internal::DetailsBody& details) : details_(details) {}

  // The error is a `VendorError`, and of the class of `category` too. The texts may be empty.
  void Set(internal::VendorText vendor, int native_code, internal::VendorText native_name,
           internal::VendorText description, Code category = Code::kExternal) noexcept;

  // Makes the error an exception of that origin's own class; see enforce/origin.h.
  void SetOrigin(const Origin& origin) noexcept;

  // After `Set`: the library cannot be used again in this process. The category becomes `kFatal`.
  void SetSticky() noexcept;

  // Adds a line to `what()`, with the `label` before it, unless `text` is empty.
  void AddDetail(internal::VendorText text, std::string_view label = {}) noexcept;

 private:
  friend struct internal::DetailsBody;

  internal::DetailsBody& details_;
};

// Specialise this for a type of status.
template <class T>
struct StatusTraits {
  // A specialisation lacks this.
  using Unspecialised = void;

  // Whether the status is success. Every check calls it, so keep it small.
  template <class Given>
  static bool IsOk(const Given& /*status*/) {
    static_assert(
        sizeof(Given) == 0,
        "ENFORCE_OK does not know this type: include its vendor's header from enforce/, or "
        "specialise enforce::StatusTraits");
    return false;
  }

  // Tells `report` what a failed status means.
  template <class Given>
  static void Describe(const Given& /*status*/, StatusReport& /*report*/) {}
};

// Receives the errors of `ENFORCE_OK_OR_LOG`, from any thread. What it throws is dropped. No
// exception is in flight, so `throw;` is not for it.
using ErrorLogger = void (*)(const Error&);

// Returns the previous logger. The default, and null, write `what()` to standard error.
ENFORCE_INTERNAL_EXPORT ErrorLogger SetErrorLogger(ErrorLogger logger) noexcept;

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_STATUS_H_
