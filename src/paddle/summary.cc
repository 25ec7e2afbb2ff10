#include "enforce/internal/paddle/summary.h"

#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "enforce/internal/paddle/getters.h"
#include "src/trace/symbols/demangle.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::paddle {

void ErrorSummary::RefuseCode(Code code) {
  throw std::invalid_argument(absl::StrCat("no error has the code ", static_cast<int>(code)));
}

void AbslStringify(Printer& out, const TypeName& name) {
  name.type != nullptr ? out.Append(DemangleType(*name.type)) : out.Append(name.otherwise);
}

namespace factories {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFORCE_OVERLOAD(name, text, ...)                                         \
  ErrorSummary name(__VA_ARGS__) noexcept {                                       \
    return ErrorSummary(MessageClass{Code::k##name}, ENFORCE_INTERNAL_LIST text); \
  }
#define ENFORCE_FACTORY(name, constant)               \
  ENFORCE_OVERLOAD(name, (""), )                      \
  ENFORCE_INTERNAL_LONE_VALUE(ENFORCE_OVERLOAD, name) \
  ENFORCE_INTERNAL_SHORT_FORMATS(ENFORCE_OVERLOAD, name, UncheckedFormat)
ENFORCE_INTERNAL_PADDLE_CODES(ENFORCE_FACTORY)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace factories
}  // namespace internal::paddle
ENFORCE_INTERNAL_END_NAMESPACE
