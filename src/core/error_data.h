// What an error holds, and the draft that it is made from.

#ifndef ENFORCE_SRC_CORE_ERROR_DATA_H_
#define ENFORCE_SRC_CORE_ERROR_DATA_H_

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "enforce/exception.h"
#include "enforce/internal/platform/span.h"
#include "enforce/task_context.h"
#include "src/format/text.h"
#include "src/platform/shared.h"
#include "src/platform/small_buffer.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

inline constexpr std::size_t kMaxOperands = 3;

// An error's texts.
enum Field {
  kFile,  // These two are followed by a NUL.
  kFunction,
  kMessage,
  kCondition,
  kClassName,  // Of the exception that this stands for, if that is not a stock class.
  kOrigin,     // Empty if the error is not a vendor's.
  kVendor,
  kNativeName,
  kAttachment,  // Bytes that the status it was thrown for needs, to be made again.
  kWhat,        // Without the trace. It is followed by a NUL, and has none inside.
  kFieldCount
};

// And all else but its operands and its notes.
struct ErrorFacts {
  int line = 0;
  int native_code = 0;
  bool sticky = false;   // The vendor cannot be used again in this process.
  bool remote = false;   // From another process, so its paths are not this machine's.
  bool foreign = false;  // The message is the `what()` of an exception that is not ours.
  StackTrace trace;
  StackTrace task_traces[4];  // Where its task was started, where that one's was, and so on.
  std::exception_ptr cause;
  void (*throw_as)(ErrorState error) = nullptr;  // If `errors::Of` chose its class.
  std::uint64_t wording = 0;                     // Its `MessageBody`'s.
  std::uint64_t stored_fingerprint = 0;          // If it is from JSON.
  std::exception_ptr exact;  // What `Throw` throws, if a returned error stands for another class.
  // If `what()` has the trace in it, this writes it on first use.
  std::string (*write_with_trace)(const ErrorData& data) = nullptr;
};

// One block of memory: this struct, the operands, the notes, and the text that they all point into.
struct ErrorData : ErrorFacts {
  // Never null: an error that has no data gets an empty one.
  static const ErrorData& Of(const Error& error) noexcept;

  static Error& SurroundingsOf(TaskContext& task) { return task.surroundings_; }
  static const ErrorData& Of(const TaskContext& task) { return Of(task.surroundings_); }

  // A new reference to the error's data, or null.
  static const ErrorData* Share(const Error& error) noexcept {
    if (error.state_.data != nullptr) error.state_.data->references.Add();
    return error.state_.data;
  }

  void Unref() const noexcept;

  std::string_view operator[](Field field) const { return texts[field]; }

  RefCount references;
  std::string_view texts[kFieldCount];
  SourceLocation location;
  Span<Operand> operands;
  Span<std::string_view> notes;
  Lazy<std::string> what_with_trace;
};

// Collects an error's pieces in one text. A piece that is part of `what()` is stored only there.
struct Draft : ErrorFacts {
  struct OperandPieces {
    Piece text;
    Piece value;
  };

  void Set(Field field, std::string_view value) { texts[field] = text.Add(value); }

  // Comes first, so that it is the last to be cut.
  void SetLocation(std::string_view file, int line_number, std::string_view function);

  // `what()` is the text from here to the end.
  void StartWhat() { texts[kWhat].begin = text.size(); }

  // Takes all of `error`, but keeps its own trace if that has none, and its own attachment. The
  // copy has a stock class.
  void CopyFrom(const Error& error) noexcept;

  // If the heap is exhausted, the error gets a small reserved block and loses the end of its text.
  // With no such block left either, the result is null.
  const ErrorData* Finish() noexcept;
  Error Finish(Code code) noexcept { return Error(ErrorState{Finish(), KnownCode(code)}); }

  Text text;
  Piece texts[kFieldCount];
  SmallBuffer<OperandPieces, kMaxOperands> operands;
  SmallBuffer<Piece, 8> notes;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_ERROR_DATA_H_
