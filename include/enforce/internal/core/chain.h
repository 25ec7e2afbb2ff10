// The one walk along an exception's causes.

#ifndef ENFORCE_INTERNAL_CORE_CHAIN_H_
#define ENFORCE_INTERNAL_CORE_CHAIN_H_

#include <exception>
#include <typeinfo>

#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/function_ref.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A chain is followed no further, since a nested exception can be made its own cause.
inline constexpr int kMaxCauses = 1000;

// An exception or one of its causes, during a visit.
struct Link {
  const std::exception* standard;  // Null if it is of another type.
  const std::type_info* type;
  std::exception_ptr pointer;  // Null if the walk started from a reference to it.
};

// Returns false to stop.
using LinkVisitor = FunctionRef<bool(const Link&)>;

// Visits the exception, and then each `cause()` or nested exception. Returns whether it stopped at
// `kMaxCauses`.
ENFORCE_INTERNAL_EXPORT bool VisitChain(const std::exception& exception, LinkVisitor visit);
ENFORCE_INTERNAL_EXPORT bool VisitChain(const std::exception_ptr& exception, LinkVisitor visit);

// Its `cause()`, or else the exception that is nested in it.
std::exception_ptr CauseOf(const std::exception& exception) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_CHAIN_H_
