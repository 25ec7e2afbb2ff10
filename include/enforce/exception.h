// The exception classes: `Error`, a subclass for each category in enforce/code.h, and
// `VendorError`.
//
//   try {
//     model.Run(batch);
//   } catch (const enforce::ResourceExhaustedError&) {
//     RetryWithSmallerBatch();
//   } catch (const enforce::Error& e) {
//     std::cerr << e.what() << '\n' << e.trace().ToString();
//   }
//
// A class of your own inherits its constructors, and is raised with `errors::Of<ShapeError>(...)`:
//
//   struct ShapeError : enforce::InvalidArgumentError {
//     using InvalidArgumentError::InvalidArgumentError;
//   };

#ifndef ENFORCE_EXCEPTION_H_
#define ENFORCE_EXCEPTION_H_

#include <exception>
#include <string_view>

#include "enforce/code.h"  // IWYU pragma: export
#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/span.h"
#include "enforce/stack_trace.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// A place in the source code. Its strings are never null.
struct SourceLocation {
  // As a default argument, the place of the call.
  static constexpr SourceLocation Current(
      const char* caller_file = ENFORCE_INTERNAL_CALLER_FILE,
      int caller_line = ENFORCE_INTERNAL_CALLER_LINE,
      const char* caller_function = ENFORCE_INTERNAL_CALLER_FUNCTION) {
    return {caller_file, caller_line, caller_function};
  }

  // The path that the compiler was given, the line, and the function's own name. They are empty or
  // 0 if they are not known.
  const char* file = "";
  int line = 0;
  const char* function = "";
};

// One side of a failed comparison.
struct Operand {
  std::string_view text;   // As written: `a.cols()`.
  std::string_view value;  // As printed: `3`.
};

namespace internal {

struct ErrorData;

// Specialised by a header that stands in for another library, to give `Error` that one's
// constructors.
template <class Source>
struct ErrorFrom;

// All that an error holds. It owns one reference to `data`, which is null if memory ran out.
struct ErrorState {
  const ErrorData* data;
  Code code;
};

}  // namespace internal

// The base of all errors, and the class of those with no category. An error is immutable, owns all
// its text, copies without throwing, and may be read from many threads at once. What its members
// return is valid as long as the error or a copy of it.
class ENFORCE_INTERNAL_EXPORT_THROWN Error : public std::exception {
 public:
  // The category of this class.
  static constexpr Code kCode = Code::kUnknown;

  // Records the message verbatim, the location and the trace.
  explicit Error(std::string_view message,
                 SourceLocation location = SourceLocation::Current()) noexcept;

  // These two are for the library.
  explicit Error(internal::ErrorState adopted) noexcept : state_(adopted) {}
  template <class Source>
  Error(const Source& source, const char* file, int line)
      : state_(internal::ErrorFrom<Source>::Build(source, file, line)) {}

  // A copy shares the original's data.
  Error(const Error& other) noexcept;
  Error& operator=(const Error& other) noexcept;
  ~Error() override;

  // The category's name, the message and the location; then a line for what the check received.
  const char* what() const noexcept override;

  // The category. It says what the caller should do; see enforce/code.h.
  Code code() const noexcept { return state_.code; }

  // The user's text alone.
  std::string_view message() const noexcept;

  // Where the check is.
  const SourceLocation& location() const noexcept;

  // The calls that led to the check. It is empty under `BacktraceMode::kOff`.
  const StackTrace& trace() const noexcept;

  // The exception given to `CausedBy`, or null.
  std::exception_ptr cause() const noexcept;

  // The check as written, such as `a.cols() == b.rows()`. Empty if there was none.
  std::string_view condition() const noexcept;

  // What the check compared, as a range of `Operand`.
  internal::Span<Operand> operands() const noexcept;

  // The notes of the enclosing `ENFORCE_CONTEXT` scopes, innermost first.
  internal::Span<std::string_view> notes() const noexcept;

  // Throws a copy whose class follows the code and the origin. A vendor's exception that you
  // construct and `throw` is caught only as what it names; this way it has its category's class
  // too. An error that a check has returned is thrown as the check's twin would have thrown it.
  [[noreturn]] void Throw() const;

 protected:
  // `Error` is a virtual base, which only the most derived class initialises. So that a user's
  // subclass need not know, the others start empty and set the state in their constructors' bodies.
  Error() noexcept = default;
  void Adopt(internal::ErrorState state) noexcept;

 private:
  friend struct internal::ErrorData;

  internal::ErrorState state_ = {};
};

// `InvalidArgumentError`, `NotFoundError` and so on.
#define ENFORCE_INTERNAL_CLASS(category, number)                                            \
  class ENFORCE_INTERNAL_EXPORT_THROWN category##Error : public virtual Error {             \
   public:                                                                                  \
    static constexpr Code kCode = Code::k##category;                                        \
                                                                                            \
    explicit category##Error(std::string_view message,                                      \
                             SourceLocation location = SourceLocation::Current()) noexcept; \
    explicit category##Error(internal::ErrorState adopted) noexcept;                        \
    category##Error(const category##Error& other) noexcept;                                 \
    category##Error& operator=(const category##Error& other) noexcept = default;            \
    ~category##Error() override;                                                            \
  };
ENFORCE_INTERNAL_CATEGORIES(ENFORCE_INTERNAL_CLASS)
#undef ENFORCE_INTERNAL_CLASS

// A failure that another library reported. One that `ENFORCE_OK` throws is caught by its origin's
// class and by its category's class alike.
class ENFORCE_INTERNAL_EXPORT_THROWN VendorError : public virtual Error {
 public:
  // This is for the library. A subclass inherits it with `using VendorError::VendorError`.
  explicit VendorError(internal::ErrorState adopted) noexcept;

  // A copy shares the original's data.
  VendorError(const VendorError& other) noexcept;
  VendorError& operator=(const VendorError& other) noexcept = default;
  ~VendorError() override;

  // The name of the library that failed.
  std::string_view vendor() const noexcept;

  // The vendor's own number for the failure.
  int native_code() const noexcept;

  // The vendor's name for the code; empty if it is not known.
  std::string_view native_name() const noexcept;

 protected:
  // A subclass sets the state in its constructor's body, as `Error` explains.
  VendorError() noexcept = default;
};

// What an error does about its trace.
enum class BacktraceMode {
  kOff,      // Errors carry an empty trace.
  kCapture,  // Errors carry a trace. The default.
  kShow,     // The trace is also part of `what()`.
};

// The mode of errors raised from now on, in all threads. Until it is set, it is what the
// environment's `ENFORCE_BACKTRACE` says: `off`, `capture` or `show`.
ENFORCE_INTERNAL_EXPORT BacktraceMode GetBacktraceMode() noexcept;
ENFORCE_INTERNAL_EXPORT void SetBacktraceMode(BacktraceMode mode) noexcept;

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_EXCEPTION_H_
