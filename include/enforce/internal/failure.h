// The one failure path, as the headers see it: describe a `Failure`, build an error, throw it.

#ifndef ENFORCE_INTERNAL_FAILURE_H_
#define ENFORCE_INTERNAL_FAILURE_H_

#include <cstdint>
#include <exception>
#include <iosfwd>  // Declares std::string.

#include "enforce/code.h"
#include "enforce/error.h"
#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"

// A check is described by one string literal, since a struct of pointers would cost a relocation
// for each: a character from `Check`, the line, and each operand's text after a separator.
#define ENFORCE_INTERNAL_SITE(check) check ENFORCE_INTERNAL_QUOTE_EXPANDED(__LINE__)
#define ENFORCE_INTERNAL_FIELD "\037"
#define ENFORCE_INTERNAL_QUOTE_EXPANDED(text) ENFORCE_INTERNAL_QUOTE(text)
#define ENFORCE_INTERNAL_QUOTE(text) #text

namespace enforce::internal {

enum class Check : char {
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

inline constexpr int kMaxOperands = 3;

// Text that had to be taken before the message was evaluated, such as the values of operands that
// are gone by then. A null pointer means that memory ran out.
struct Evidence;

// Prints nothing if two ranges do not differ, or are short enough to compare by eye.
using PrintDifference = void (*)(Printer& out, const void* lhs, const void* rhs);

ENFORCE_INTERNAL_EXPORT Evidence* PrintOperands(const Arg* operands, int count,
                                                PrintDifference difference) noexcept;
ENFORCE_INTERNAL_EXPORT void DeleteEvidence(Evidence* evidence) noexcept;

struct Failure {
  ENFORCE_INTERNAL_INLINE void SetCode(Code code) {
    const auto number = static_cast<unsigned>(code);
    identity.code = static_cast<std::uint8_t>(number <= UINT8_MAX ? number : 0);
    has_code = true;
  }

  const char* site;
  const char* file;
  const char* function;
  const void* return_address;  // Into the function with the check, where the trace starts.
  const Arg* args;             // The operands, then the parts of the message.
  Evidence* evidence = nullptr;
  const std::exception_ptr* cause = nullptr;
  const std::string* paddle_message = nullptr;  // In place of parts. `what()` is then Paddle's.
  Identity identity = {};
  bool has_code = false;            // If not, the check's default applies.
  bool streamed = false;            // The parts are joined, and none is a format.
  bool logged = false;              // Nobody will see its trace, so its text must name the call.
  Check comparison = Check::kNone;  // The one that a `kCondition` consists of.
  std::uint8_t operand_count = 0;
  std::uint16_t part_count = 0;
};

// Consumes the failure's evidence.
ENFORCE_INTERNAL_EXPORT ErrorState BuildError(const Failure& failure) noexcept;

// Throws the class that belongs to the error's identity. It never returns, but is not declared so:
// compilers make no tail call to such a function, and each frame left on the stack slows the throw.
ENFORCE_INTERNAL_EXPORT void ThrowError(ErrorState error);

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_FAILURE_H_
