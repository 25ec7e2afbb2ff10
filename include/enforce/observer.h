// Counting and grouping a server's errors.
//
//   enforce::SetErrorObserver([](const enforce::Error& e) {
//     Count(enforce::CodeName(e.code()), enforce::Fingerprint(e));
//   });

#ifndef ENFORCE_OBSERVER_H_
#define ENFORCE_OBSERVER_H_

#include <cstdint>
#include <exception>

#include "enforce/exception.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// The same for every failure of one check: whatever its values, in any process, after its line has
// moved, and after a round trip through JSON. An exception that is not ours has one for its class.
// docs/production.md has the recipe, which never changes.
ENFORCE_INTERNAL_EXPORT std::uint64_t Fingerprint(const std::exception& exception) noexcept;

// Sees each error once, on the thread that raises it, before it is thrown, returned or logged. It
// does not see the errors that it raises itself. What it throws is dropped.
using ErrorObserver = void (*)(const Error& error);

// Returns the previous observer. There is none at first, nor after null.
ENFORCE_INTERNAL_EXPORT ErrorObserver SetErrorObserver(ErrorObserver observer) noexcept;

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_OBSERVER_H_
