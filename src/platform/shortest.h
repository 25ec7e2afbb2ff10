#ifndef ENFORCE_SRC_PLATFORM_SHORTEST_H_
#define ENFORCE_SRC_PLATFORM_SHORTEST_H_

#include <cstddef>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

inline constexpr std::size_t kShortestSize = 64;

// The fewest digits that tell a floating-point number from its neighbours, as `std::to_chars`
// writes them.
template <class Real>
std::string_view WriteShortest(Real number, char (&out)[kShortestSize]);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_SHORTEST_H_
