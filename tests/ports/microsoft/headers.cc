// The headers in Microsoft's dialect, and with its layout of classes. It is only compiled.

#include <windows.h>  // First, with `min` and `max` as macros.

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include "enforce/c_api.h"
#include "enforce/category.h"
#include "enforce/check.h"
#include "enforce/internal/vendor/code_tables.h"
#include "enforce/internal/vendor/cuda/kernel/mailboxes.h"
#include "enforce/json.h"
#include "enforce/origin.h"
#include "enforce/report.h"
#include "enforce/windows.h"
#include "tests/core/syntax.h"

namespace internal = enforce::internal;

// The library reads operands at these offsets.
using TwoScalars = internal::Scalars<internal::Ours, char, short>;  // NOLINT(google-runtime-int)
using TwoObjects = internal::Objects<internal::Ours, std::string_view, char>;
static_assert(offsetof(TwoScalars, types) == 0 && offsetof(TwoScalars, left) == 8 &&
              offsetof(TwoScalars, right) == 16);
static_assert(offsetof(TwoObjects, types) == 0 && offsetof(TwoObjects, left) == 16 &&
              offsetof(TwoObjects, right) == 32);

enum class Library { kOk };
template <>
struct enforce::StatusTraits<Library> : internal::TableTraits<Library, internal::CublasCodes> {};

struct AcmeException : enforce::VendorError {
  using VendorError::VendorError;
};
const enforce::OriginOf<AcmeException> kAcme("acme");
const enforce::CategoryOf<std::runtime_error> kRuntime(enforce::Code::kExternal);

enforce_status* UseEachMacro(const std::vector<int>& shape, HANDLE event, HRESULT result,
                             Library status) {
  return enforce::CatchToC([&] {
    ENFORCE_CONTEXT(enforce::TaskContext::Capture());
    ENFORCE_LAZY_CONTEXT("%s", shape);
    ENFORCE_EQ(shape.size(), 2, enforce::errors::Of<std::invalid_argument>("%s", shape));
    CHECK_LT(shape[0], shape[1]) << enforce::Report(enforce::Error("x")) << 1.5L;
    ENFORCE_WIN32(SetEvent(event), "signalling %s", L"it");
    ENFORCE_HRESULT(result);
    ENFORCE_POSIX(std::remove("file"));
    ENFORCE_OK(status);
    ENFORCE_OK_OR_LOG(std::error_code());
  });
}
