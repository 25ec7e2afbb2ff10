#ifndef ENFORCE_SRC_ERROR_SITE_H_
#define ENFORCE_SRC_ERROR_SITE_H_

#include <string_view>

#include "enforce/internal/failure.h"

namespace enforce::internal {

inline std::string_view BaseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// A comparison's operator, and the one that holds when it does not.
struct Operator {
  std::string_view symbol;
  std::string_view opposite;
};

// Null unless `check` is one of the six comparisons.
const Operator* OperatorOf(Check check);

// A site's literal, taken apart; see `ENFORCE_INTERNAL_SITE`.
struct Site {
  // `comparison` is the one that a condition consists of, if any.
  static Site Parse(std::string_view literal, Check comparison);

  Check check = Check::kNone;
  std::string_view file;
  int line = 0;
  std::string_view function;
  std::string_view condition;  // Only for `Check::kCondition`.
  std::string_view operands[kMaxOperands];
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_SITE_H_
