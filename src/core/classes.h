// Finds the class that an error is thrown as, from its origin and its code.

#ifndef ENFORCE_SRC_CORE_CLASSES_H_
#define ENFORCE_SRC_CORE_CLASSES_H_

#include <exception>
#include <string_view>
#include <typeinfo>

#include "enforce/exception.h"
#include "enforce/internal/platform/function_ref.h"
#include "enforce/origin.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

extern const Origin kOurOrigin;    // Its name is empty.
extern const Origin kOtherOrigin;  // Of a vendor that has no class of its own.

inline const ErrorClass& ClassOf(const Origin& origin, Code code) {
  return origin.classes[static_cast<int>(KnownCode(code))];
}

// `kOtherOrigin` for a name that nobody has defined.
const Origin& FindOrigin(std::string_view name) noexcept;

// This is `throw Class(data)` as a tail call. It takes over the reference.
void ThrowError(const ErrorData* data, const ErrorClass& type);

// What `error.Throw()` would throw.
std::exception_ptr ToExceptionPtr(const Error& error) noexcept;

// Shows `visit` what `ThrowError` would throw, without the cost of throwing it.
void VisitAsThrown(const ErrorData* data, const ErrorClass& type,
                   FunctionRef<void(const Error&)> visit);

// A copy whose `Throw` throws `exact`.
Error StandingFor(const Error& error, const std::exception_ptr& exact) noexcept;

// Whether `error.Throw()` would throw this very class.
bool IsStockClass(const Error& error, const std::type_info& type) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_CLASSES_H_
