// Runs a user's `operator<<` or `AbslStringify`, which may throw, recurse or print without end.

#ifndef ENFORCE_SRC_FORMAT_USER_CODE_H_
#define ENFORCE_SRC_FORMAT_USER_CODE_H_

#include <ios>
#include <ostream>
#include <streambuf>

#include "enforce/internal/platform/function_ref.h"
#include "src/format/value.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Calls `print`. If that throws, or is nested too deeply, `out` says so instead.
void RunUserCode(Printer& out, FunctionRef<void()> print);

// A stream in its default state and the classic locale, which fails once its printer is full.
class PrinterStream : private std::streambuf, public std::ostream {
 public:
  PrinterStream();

  // Whether the value needs a stream: it has an `operator<<`, or it is a manipulator.
  static bool IsNeededFor(const Value& value);

  // Whether a manipulator is in force that changes how the value prints.
  bool Affects(const Value& value) const;

  // Prints a value of either kind. Manipulators stay in force for later calls.
  void Print(const Value& value, Printer& printer);

 private:
  void Write(const Value& value);

  std::streamsize xsputn(const char* text, std::streamsize size) override;
  std::streambuf::int_type overflow(std::streambuf::int_type c) override;

  Printer* out_ = nullptr;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_FORMAT_USER_CODE_H_
