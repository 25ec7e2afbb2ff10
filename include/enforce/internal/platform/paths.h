#ifndef ENFORCE_INTERNAL_PLATFORM_PATHS_H_
#define ENFORCE_INTERNAL_PLATFORM_PATHS_H_

#include <cstddef>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// `/` and `\` both end a folder's name on every system, since a path may come from another machine.
ENFORCE_INTERNAL_INLINE std::string_view BaseName(std::string_view path) {
  std::size_t start = path.size();
  while (start > 0 && path[start - 1] != '/' && path[start - 1] != '\\') --start;
  return path.substr(start);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PLATFORM_PATHS_H_
