// What an exception is, also if some code was built with `-fno-rtti`.
//
// Such code leaves the type out of a class's virtual table, so `typeid` and `dynamic_cast` crash on
// its objects. A `throw` still records the type, so `catch` can tell while it is being handled.

#ifndef ENFORCE_INTERNAL_PLATFORM_DYNAMIC_TYPE_H_
#define ENFORCE_INTERNAL_PLATFORM_DYNAMIC_TYPE_H_

#include <exception>

#include "enforce/internal/platform/attributes.h"

#if defined(__cpp_rtti) || defined(__GXX_RTTI) || defined(_CPPRTTI)
#define ENFORCE_INTERNAL_HAS_RTTI 1
#else
#define ENFORCE_INTERNAL_HAS_RTTI 0
#endif

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ENFORCE_INTERNAL_EXPORT bool HasRtti(const std::exception& exception) noexcept;

// Whether `throw;` would throw this very object.
ENFORCE_INTERNAL_EXPORT bool IsBeingHandled(const std::exception& exception) noexcept;

// A `dynamic_cast` that is safe. With no RTTI, it finds only an exception that is being handled.
template <class Class>
ENFORCE_INTERNAL_HIDDEN const Class* As([[maybe_unused]] const std::exception& exception) noexcept {
#if ENFORCE_INTERNAL_HAS_RTTI
  if (HasRtti(exception)) return dynamic_cast<const Class*>(&exception);
#endif
#ifdef __cpp_exceptions
  try {
    if (IsBeingHandled(exception)) throw;
  } catch (const Class& found) {
    return &found;
  } catch (...) {
  }
#endif
  return nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PLATFORM_DYNAMIC_TYPE_H_
