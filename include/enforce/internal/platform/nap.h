#ifndef ENFORCE_INTERNAL_PLATFORM_NAP_H_
#define ENFORCE_INTERNAL_PLATFORM_NAP_H_

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Sleeps for about the shortest time that the system allows. It leaves `errno` alone, and is no
// point of cancellation.
ENFORCE_INTERNAL_EXPORT void Nap() noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PLATFORM_NAP_H_
