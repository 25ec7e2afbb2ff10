// The exception classes: `Error`, and a subclass for each category in enforce/code.h.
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

#ifndef ENFORCE_ERROR_H_
#define ENFORCE_ERROR_H_

#include <cstdint>
#include <exception>
#include <string_view>

#include "enforce/code.h"  // IWYU pragma: export
#include "enforce/internal/attributes.h"
#include "enforce/internal/span.h"
#include "enforce/internal/stack_trace.h"

namespace enforce {

struct SourceLocation {
  // As a default argument, the place of the call.
  static constexpr SourceLocation Current(const char* caller_file = __builtin_FILE(),
                                          int caller_line = __builtin_LINE(),
                                          const char* caller_function = __builtin_FUNCTION()) {
    return {caller_file, caller_line, caller_function};
  }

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
template <class Source>
struct PaddleConstructor;

enum class Origin : std::uint8_t { kOurs, kVendor, kCuda, kOrt, kArrayFire };

enum class Handling : std::uint8_t {
  kUsual,
  kQuiet,         // Not worth logging.
  kRethrowCause,  // The status stands for an exception, which is thrown in its place.
};

// What decides an error's class. It needs no memory, so it survives when nothing else does.
struct Identity {
  std::uint8_t code = 0;
  Origin origin = Origin::kOurs;
  bool sticky = false;
  Handling handling = Handling::kUsual;
  int native_code = 0;
};

// All that an error holds. It owns one reference to `data`, which is null if memory ran out.
struct ErrorState {
  const ErrorData* data;
  Identity identity;
};

}  // namespace internal

// The base of all errors, and the class of those with no category. An error is immutable, owns all
// its text, copies without throwing, and may be read from many threads at once. What its members
// return is valid as long as the error or a copy of it.
class ENFORCE_INTERNAL_EXPORT Error : public std::exception {
 public:
  static constexpr Code kCode = Code::kUnknown;

  // Records the message verbatim, the location and the trace.
  explicit Error(std::string_view message,
                 SourceLocation location = SourceLocation::Current()) noexcept;
  explicit Error(internal::ErrorState adopted) noexcept : state_(adopted) {}
  // With enforce/paddle.h, which calls this class `EnforceNotMet`.
  template <class Source>
  Error(const Source& source, const char* file, int line)
      : state_(internal::PaddleConstructor<Source>::Build(source, file, line)) {}
  Error(const Error& other) noexcept;
  Error& operator=(const Error& other) noexcept;
  ~Error() override;

  // The category's name, the message and the location; then a line for what the check received.
  const char* what() const noexcept override;

  Code code() const noexcept { return static_cast<Code>(state_.identity.code); }

  // The user's text alone.
  std::string_view message() const noexcept;

  const SourceLocation& location() const noexcept;
  const StackTrace& trace() const noexcept;

  // The exception given to `CausedBy`, or null.
  std::exception_ptr cause() const noexcept;

  // The check as written, such as `a.cols() == b.rows()`. Empty if there was none.
  std::string_view condition() const noexcept;
  internal::Span<Operand> operands() const noexcept;

  // The notes of the enclosing `ENFORCE_CONTEXT` scopes, innermost first.
  internal::Span<std::string_view> notes() const noexcept;

  // Throws a copy whose class follows the code and the origin. `throw CudaException(2)` is caught
  // only as what it names; `CudaException(2).Throw()` is a `ResourceExhaustedError` too.
  [[noreturn]] void Throw() const;

 protected:
  // `Error` is a virtual base, which only the most derived class initialises. So that a user's
  // subclass need not know, the others start empty and set the state in their constructors' bodies.
  Error() noexcept = default;
  void Adopt(internal::ErrorState state) noexcept;
  const internal::Identity& identity() const noexcept { return state_.identity; }

 private:
  friend struct internal::ErrorData;

  internal::ErrorState state_ = {};
};

// `InvalidArgumentError`, `NotFoundError` and so on.
#define ENFORCE_INTERNAL_CLASS(category, number)                                            \
  class ENFORCE_INTERNAL_EXPORT category##Error : public virtual Error {                    \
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
class ENFORCE_INTERNAL_EXPORT VendorError : public virtual Error {
 public:
  explicit VendorError(internal::ErrorState adopted) noexcept { Adopt(adopted); }
  // NOLINTNEXTLINE(*-copy-constructor-init, *-member-init, *-equals-default): see `Adopt`.
  VendorError(const VendorError& other) noexcept : Error() { Error::operator=(other); }
  VendorError& operator=(const VendorError& other) noexcept = default;

  // Such as "CUDA runtime", "cuDNN" or "POSIX".
  std::string_view vendor() const noexcept;
  int native_code() const noexcept { return identity().native_code; }

  // The vendor's name for the code; empty if it is not known.
  std::string_view native_name() const noexcept;

 protected:
  VendorError() noexcept = default;
};

// From the CUDA runtime, the driver or one of CUDA's libraries.
class ENFORCE_INTERNAL_EXPORT CudaException : public VendorError {
 public:
  // `code` is a `cudaError_t`, or a negated `CUresult`. This needs no CUDA library.
  explicit CudaException(int code, SourceLocation location = SourceLocation::Current()) noexcept;
  explicit CudaException(internal::ErrorState adopted) noexcept : VendorError(adopted) {}

  // Whether the context is lost, so that the process must restart. The code is then `kFatal`.
  bool is_sticky() const noexcept { return identity().sticky; }
};

class ENFORCE_INTERNAL_EXPORT OrtException : public VendorError {
 public:
  // `code` is an `OrtErrorCode`.
  explicit OrtException(int code, std::string_view message = {},
                        SourceLocation location = SourceLocation::Current()) noexcept;
  explicit OrtException(internal::ErrorState adopted) noexcept : VendorError(adopted) {}
};

class ENFORCE_INTERNAL_EXPORT ArrayFireException : public VendorError {
 public:
  // `code` is an `af_err`. This needs no ArrayFire.
  explicit ArrayFireException(int code, std::string_view message = {},
                              SourceLocation location = SourceLocation::Current()) noexcept;
  explicit ArrayFireException(internal::ErrorState adopted) noexcept : VendorError(adopted) {}
};

enum class BacktraceMode {
  kOff,      // Errors carry an empty trace.
  kCapture,  // Errors carry a trace. The default.
  kShow,     // The trace is also part of `what()`.
};

// The mode of errors raised from now on, in all threads. Until it is set, it is what the
// environment's `ENFORCE_BACKTRACE` says: `off`, `capture` or `show`.
ENFORCE_INTERNAL_EXPORT BacktraceMode GetBacktraceMode() noexcept;
ENFORCE_INTERNAL_EXPORT void SetBacktraceMode(BacktraceMode mode) noexcept;

}  // namespace enforce

#endif  // ENFORCE_ERROR_H_
