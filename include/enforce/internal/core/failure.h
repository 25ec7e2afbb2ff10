// What a failed check calls; src/core/fail.cc has the other side. A check first takes its operands,
// so that the message cannot change them, then evaluates the message, and then calls `Fail`.

#ifndef ENFORCE_INTERNAL_CORE_FAILURE_H_
#define ENFORCE_INTERNAL_CORE_FAILURE_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "enforce/internal/core/difference.h"
#include "enforce/internal/format/print.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/message.h"

// A check is described by one string literal, since a struct of pointers would cost a relocation
// for each: a character from `CheckKind`, the line, and each operand's text after a separator.
// Where exceptions are off, a mark comes first, and the library aborts in place of throwing.
#define ENFORCE_INTERNAL_FIELD "\037"
#define ENFORCE_INTERNAL_CANNOT_THROW "\036"
#ifdef __cpp_exceptions
#define ENFORCE_INTERNAL_SITE(check) check ENFORCE_INTERNAL_QUOTE_EXPANDED(__LINE__)
#else
#define ENFORCE_INTERNAL_SITE(check) \
  ENFORCE_INTERNAL_CANNOT_THROW check ENFORCE_INTERNAL_QUOTE_EXPANDED(__LINE__)
#endif

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct DetailsBody;
struct ErrorClass;
class FailureStream;
class ReturnedError;

// From then on, a check that cannot throw prints its whole report. Only a program that has such
// checks links the code for that.
ENFORCE_INTERNAL_EXPORT bool ReportBeforeAborting() noexcept;
#ifndef __cpp_exceptions
ENFORCE_INTERNAL_HIDDEN inline const bool kReportsBeforeAborting = ReportBeforeAborting();
#endif

// Holds a message that `Fail` takes over. The check then has nothing to destroy, so it needs no
// cleanup code, and the throw does not stop in its frame.
template <class M>
union HandOver {
  ENFORCE_INTERNAL_ALWAYS_INLINE ~HandOver() {}  // NOLINT(modernize-use-equals-default)

  M message;
};

// The site comes first: it is then loaded last, which keeps GCC from merging two checks' calls.
ENFORCE_INTERNAL_EXPORT ENFORCE_INTERNAL_THROWS void Fail(const char* site, const char* file,
                                                          const char* function, Message&& message);

// For a check that returns, in place of `Fail`.
ENFORCE_INTERNAL_EXPORT ENFORCE_INTERNAL_RETURNS const ReturnedError* Return(
    const char* site, const char* file, const char* function, Message&& message) noexcept;

// For `ENFORCE_CHECK(...) << ...`, in place of `Fail`.
ENFORCE_INTERNAL_EXPORT FailureStream Stream(const char* site, const char* file,
                                             const char* function) noexcept;

// A scalar's kind and size, in 16 bits.
template <class T, std::size_t kSize>
inline constexpr std::uint32_t kScalarType =
    static_cast<std::uint32_t>(kArgType<T>.kind) << 8 | kSize;

// The empty base of two scalars, which are printed only when the error is made. Three words follow:
// 32 bits with the left one's `kScalarType` above the right one's, and the two values.
struct ENFORCE_INTERNAL_EXPORT ScalarOperands {
  static constexpr bool kNeedsLiteral = false;

  ENFORCE_INTERNAL_THROWS void Fail(const char* site, const char* file, const char* function,
                                    Message&& message) const;
  ENFORCE_INTERNAL_RETURNS const ReturnedError* Return(const char* site, const char* file,
                                                       const char* function,
                                                       Message&& message) const noexcept;
  FailureStream Stream(const char* site, const char* file, const char* function) const noexcept;
};

struct SlotType {
  const ArgType* type;
  std::uint8_t size;
  bool is_whole_object;  // If not, the slot is a scalar or the object's address.
};

// The empty base of any other two operands, which a `FailedCheck` prints at once. A `const Types*`
// and the two slots follow, each in `kSlotSize` bytes.
struct ObjectOperands {
  static constexpr std::size_t kSlotSize = 16;

  struct Types {
    SlotType operands[2];
    PrintDifference print_difference;
  };
};

// Printed operands, or what a status said. It has no destructor, so that a constexpr function can
// hold one until a `FailedCheck` takes it.
struct Details {
  DetailsBody* body;       // Null if no memory is left.
  const ErrorClass* type;  // What a status throws. Null if the check holds.
};

class ENFORCE_INTERNAL_EXPORT FailedCheck {
 public:
  // Printing does not change `errno`, which the message may read.
  static Details Print(std::initializer_list<Arg> operands) noexcept;

  ENFORCE_INTERNAL_INLINE explicit FailedCheck(Details details) noexcept : details_(details) {}
  explicit FailedCheck(const ObjectOperands& operands) noexcept;
  FailedCheck(const FailedCheck&) = delete;
  FailedCheck& operator=(const FailedCheck&) = delete;
  ~FailedCheck();

  ENFORCE_INTERNAL_THROWS void Fail(const char* site, const char* file, const char* function,
                                    Message&& message);
  ENFORCE_INTERNAL_RETURNS const ReturnedError* Return(const char* site, const char* file,
                                                       const char* function,
                                                       Message&& message) noexcept;
  FailureStream Stream(const char* site, const char* file, const char* function) noexcept;

 protected:
  Details details_;
};

// Has one instance, for `char`. Unlike a plain `const char*`, it does not take a `0`.
template <class Char>
struct Literal;
template <>
struct Literal<char> {
  using Only = void;
};

// A failure whose message is still being streamed.
class ENFORCE_INTERNAL_EXPORT FailureStream {
 public:
  FailureStream(const char* site, const char* file, const char* function,
                const ScalarOperands* scalars, Details* details) noexcept;
  FailureStream(const FailureStream&) = delete;
  FailureStream& operator=(const FailureStream&) = delete;
  ~FailureStream();

  // An rvalue, so that a user's `operator<<(AnyStream&, ...)` is given a real stream and not this.
  // The template's parameters are types: compilers disagree on how to mangle any other.
  template <class Char, class = typename Literal<Char>::Only>
  FailureStream&& operator<<(const Char* text) noexcept;
  FailureStream&& operator<<(Arg value) noexcept;
  FailureStream&& operator<<(StreamManipulator& manipulator) noexcept;

  // If nothing has come before it, it chooses the class.
  FailureStream&& operator<<(const Message& message) noexcept;

 private:
  friend struct EndOfStream;

  const char* site_;
  const char* file_;
  const char* function_;
  const ScalarOperands* scalars_;
  Details* details_;
  mutable Message message_;
};

// Throws `FatalError` by default. `&` binds less tightly than `<<`.
struct ENFORCE_INTERNAL_EXPORT EndOfStream {
  ENFORCE_INTERNAL_THROWS void operator&(const FailureStream& stream) const;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_FAILURE_H_
