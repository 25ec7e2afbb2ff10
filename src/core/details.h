// What is taken from a failed check before its message is evaluated: the operands' values, or what
// a status says.

#ifndef ENFORCE_SRC_CORE_DETAILS_H_
#define ENFORCE_SRC_CORE_DETAILS_H_

#include <cstddef>
#include <exception>
#include <optional>

#include "enforce/exception.h"
#include "enforce/internal/core/failure.h"
#include "enforce/internal/platform/function_ref.h"
#include "enforce/status.h"
#include "src/core/classes.h"
#include "src/core/error_data.h"
#include "src/format/text.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct Failure;

// Writes the draft's location and its `what()`, and records the pieces of that.
using WriteWhat = void (*)(const Failure& failure, Draft& draft);

enum class Handling {
  kUsual,
  kQuiet,         // Not worth logging.
  kRethrowCause,  // The status stands for an exception, which is thrown in its place.
};

struct DetailsBody {
  static DetailsBody& Of(StatusReport& report) { return report.details_; }

  const Origin* origin = &kOurOrigin;
  Code code = Code::kUnknown;
  int native_code = 0;
  bool sticky = false;
  Handling handling = Handling::kUsual;
  WriteWhat write_what = nullptr;  // In place of the usual one.
  std::optional<Error> reported;   // An error that the status only brings news of.
  std::exception_ptr cause;
  bool has_own_class =
      false;  // `cause` is that error, with a class that `Throw` would not give it.

  std::size_t value_count = 0;
  bool has_nan = false;
  Piece values[kMaxOperands];
  Piece vendor;
  Piece native_name;
  Piece description;
  Piece attachment;
  Piece for_writer;  // Whatever else `write_what` needs.
  Text text;         // Of those pieces.
  Text lines;        // Further lines of `what()`, each with the newline before it.
};

// It does not change `errno`.
Details MakeDetails(FunctionRef<void(DetailsBody&)> fill) noexcept;

// The operands of a comparison, from the slots that the check kept them in.
class TwoOperands {
 public:
  explicit TwoOperands(const ScalarOperands& operands);
  explicit TwoOperands(const ObjectOperands& operands);
  TwoOperands(const TwoOperands&) = delete;
  TwoOperands& operator=(const TwoOperands&) = delete;

  Span<Arg> args() const { return {args_, 2}; }
  PrintDifference print_difference() const { return print_difference_; }

 private:
  Arg args_[2];
  ArgType scalar_types_[2] = {};
  PrintDifference print_difference_ = nullptr;
};

// Prints each operand so that it can be told from the others.
void PrintValues(Span<Arg> operands, DetailsBody& details);

// Also says where two long ones differ.
void PrintComparison(const TwoOperands& operands, DetailsBody& details);

// As `ENFORCE_OK` does with a trait's `Describe`.
void Describe(FunctionRef<void(StatusReport&)> describe, DetailsBody& details);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_DETAILS_H_
