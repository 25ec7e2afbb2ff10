// Runs a user's `operator<<` or `AbslStringify`, which may throw, recurse or print without end.

#ifndef ENFORCE_SRC_FORMAT_USER_CODE_H_
#define ENFORCE_SRC_FORMAT_USER_CODE_H_

#include <ios>
#include <ostream>
#include <streambuf>

#include "absl/functional/function_ref.h"
#include "enforce/internal/arg.h"

namespace enforce::internal {

// Calls `print`. If that throws, or is nested too deeply, `out` says so instead.
void RunUserCode(Printer& out, absl::FunctionRef<void()> print);

// A stream in its default state and the classic locale, which fails once its printer is full.
class PrinterStream : private std::streambuf, public std::ostream {
 public:
  PrinterStream();

  // Prints a `kStreamable` argument. Manipulators stay in force for later calls.
  void Print(const Arg& arg, Printer& printer);

  // Sends to `printer` what `write` puts into the stream.
  void Redirect(Printer& printer, absl::FunctionRef<void()> write);

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  std::streambuf::int_type overflow(std::streambuf::int_type c) override;

  Printer* out_ = nullptr;
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_FORMAT_USER_CODE_H_
