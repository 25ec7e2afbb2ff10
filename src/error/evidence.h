#ifndef ENFORCE_SRC_ERROR_EVIDENCE_H_
#define ENFORCE_SRC_ERROR_EVIDENCE_H_

#include <cstddef>
#include <string_view>

#include "enforce/internal/arg.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/span.h"
#include "src/format/text.h"

namespace enforce::internal {

// The text that the views point into follows the struct in its block.
struct Evidence {
  std::size_t value_count = 0;
  std::string_view values[kMaxOperands];
  std::string_view remark;  // A further line for `what()`.
};

// Prints one of a check's operands, so that it can be told from the others.
void PrintOperand(Span<Arg> operands, std::size_t index, Text& out);

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_EVIDENCE_H_
