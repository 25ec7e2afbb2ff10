#ifndef ENFORCE_SRC_CORE_SITE_H_
#define ENFORCE_SRC_CORE_SITE_H_

#include <optional>
#include <string_view>

#include "enforce/internal/platform/paths.h"
#include "src/core/error_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The first character of a site's literal.
enum class CheckKind : char {
  kNone = 'T',
  kCondition = '?',
  kEqual = '=',
  kNotEqual = '!',
  kLess = '<',
  kLessEqual = '[',
  kGreater = '>',
  kGreaterEqual = ']',
  kNear = '~',
  kNotNull = '*',
  kIndex = 'I',
  kNarrow = 'N',
  kStatus = 'S',
};

// A comparison's operator, and the one that holds when it does not.
struct Operator {
  std::string_view symbol;
  std::string_view opposite;
};

// Null unless `kind` is one of the six comparisons.
const Operator* OperatorOf(CheckKind kind);
std::optional<CheckKind> ComparisonWith(std::string_view symbol);

// Where a check is, and what it says.
struct Site {
  // See `ENFORCE_INTERNAL_SITE`.
  static Site Parse(std::string_view literal, std::string_view file, std::string_view function);

  CheckKind kind = CheckKind::kNone;
  std::string_view file;
  int line = 0;
  std::string_view function;
  std::string_view operands[kMaxOperands] = {};  // As written. A condition or a call is the first.
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_SITE_H_
