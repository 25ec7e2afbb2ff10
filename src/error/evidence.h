// The text that is taken before a failure's message is evaluated.

#ifndef ENFORCE_SRC_ERROR_EVIDENCE_H_
#define ENFORCE_SRC_ERROR_EVIDENCE_H_

#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <string_view>

#include "enforce/error.h"
#include "enforce/internal/arg.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/span.h"
#include "enforce/status.h"
#include "src/format/text.h"

namespace enforce::internal {

// A check that failed elsewhere, in a kernel, and that a status only brings news of.
template <class String>
struct RemoteCheck {
  String site;  // Empty if there is none.
  String file;
  String function;
  String message;
};

// The text that the views point into follows the struct in its block.
struct Evidence {
  // From another process. Without a message of the user's, the error is a copy of it.
  std::optional<Error> arrived;
  std::exception_ptr cause;
  std::shared_ptr<const void> attachment;
  std::size_t value_count = 0;
  std::string_view values[kMaxOperands];
  std::string_view vendor;
  std::string_view native_name;
  std::string_view description;
  RemoteCheck<std::string_view> check;
  std::string_view details;  // Further lines of `what()`, each with the newline before it.
};

struct EvidenceDraft {
  static EvidenceDraft& Of(StatusReport& report) { return report.draft_; }

  void SetValues(Span<Arg> operands);

  // Null if no memory is left.
  Evidence* Finish() const noexcept;

  Text text;
  std::size_t value_count = 0;
  Piece values[kMaxOperands];
  Piece vendor;
  Piece native_name;
  Piece description;
  RemoteCheck<Piece> check;
  Text details;
  Identity identity;
  std::optional<Error> arrived;
  std::exception_ptr cause;
  std::shared_ptr<const void> attachment;
};

// Prints one of a check's operands, so that it can be told from the others.
void PrintOperand(Span<Arg> operands, std::size_t index, Text& out);

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_EVIDENCE_H_
