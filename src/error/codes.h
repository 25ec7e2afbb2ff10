#ifndef ENFORCE_SRC_ERROR_CODES_H_
#define ENFORCE_SRC_ERROR_CODES_H_

#include <iterator>

#include "enforce/code.h"

namespace enforce::internal {

// By number.
inline constexpr const char* kCodeNames[] = {"Error",
#define ENFORCE_CODE_NAME(category, number) #category "Error",
                                             ENFORCE_INTERNAL_CATEGORIES(ENFORCE_CODE_NAME)
#undef ENFORCE_CODE_NAME
};

inline constexpr int kCodeCount = static_cast<int>(std::size(kCodeNames));

// `kUnknown` for a number that is no code.
constexpr Code KnownCode(int number) {
  return number >= 0 && number < kCodeCount ? static_cast<Code>(number) : Code::kUnknown;
}

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_CODES_H_
