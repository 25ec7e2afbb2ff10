// What an error holds, and the draft that it is made from.

#ifndef ENFORCE_SRC_ERROR_ERROR_DATA_H_
#define ENFORCE_SRC_ERROR_ERROR_DATA_H_

#include <cstddef>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <typeinfo>

#include "absl/functional/function_ref.h"
#include "enforce/error.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/span.h"
#include "src/base/shared.h"
#include "src/base/small_buffer.h"
#include "src/error/context.h"
#include "src/format/text.h"

namespace enforce::internal {

// Whether `what()` has the trace in it.
enum class ShownTrace { kNo, kAtTheEnd, kAsPaddle };

// One block of memory: this struct, the operands, the notes, and the text that they all point into.
struct ErrorData {
  // Never null: an error that has no data gets an empty one.
  static const ErrorData& Of(const Error& error) noexcept;

  static Identity IdentityOf(const Error& error) noexcept { return error.state_.identity; }

  // The error's state, with a reference of its own.
  static ErrorState Share(const Error& error) noexcept {
    if (error.state_.data != nullptr) error.state_.data->references.Add();
    return error.state_;
  }

  void Unref() const noexcept;

  RefCount references;
  std::string_view what = "";  // NOLINT(*-redundant-string-init): it always ends in a NUL.
  std::string_view message;
  std::string_view condition;
  std::string_view vendor;
  std::string_view native_name;
  SourceLocation location;
  Span<Operand> operands;
  Span<std::string_view> notes;
  StackTrace trace;
  std::exception_ptr cause;
  ShownTrace shown_trace = ShownTrace::kNo;
  std::string_view class_name;  // Of the exception that this stands for, if it is not a stock one.
  bool remote = false;          // From another process, so its paths are not this machine's.
  std::shared_ptr<const void> attachment;  // The `absl::Status` that it was thrown for.
  Lazy<std::string> what_with_trace;
};

// Its `cause()`, or else the exception that is nested in it.
std::exception_ptr CauseOf(const std::exception& exception) noexcept;

// What `error.Throw()` would throw.
std::exception_ptr ToExceptionPtr(const Error& error) noexcept;

// Shows `visit` what `ThrowError` would throw, without the cost of throwing it.
void VisitAsThrown(ErrorState error, absl::FunctionRef<void(const Error&)> visit);

// Whether `ThrowError` can throw this very class.
bool IsStockClass(const std::type_info& type) noexcept;

// Collects an error's pieces in one text. A piece that is part of `what()` is stored only there.
struct Draft {
  struct OperandPieces {
    Piece text;
    Piece value;
  };

  // Comes first, so that it is the last to be cut.
  void SetLocation(std::string_view file_name, int line_number, std::string_view function_name);

  // `what()` is the text from here to the end.
  void StartWhat() { what = text.size(); }

  // If the heap is exhausted, the error gets a small reserved block and loses the end of its text.
  // With no such block left either, the result is null.
  const ErrorData* Finish() noexcept;

  // Takes all of `error`, but keeps its own trace if that has none.
  void CopyFrom(const Error& error) noexcept;

  Text text;
  Piece file;
  int line = 0;
  Piece function;
  std::size_t what = 0;
  Piece message;
  Piece condition;
  Piece class_name;
  bool remote = false;
  std::shared_ptr<const void> attachment;
  Piece vendor;
  Piece native_name;
  SmallBuffer<OperandPieces, kMaxOperands> operands;
  Scopes scopes;
  SmallBuffer<Piece, 8> notes;
  StackTrace trace;
  std::exception_ptr cause;
  ShownTrace shown_trace = ShownTrace::kNo;
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_ERROR_DATA_H_
