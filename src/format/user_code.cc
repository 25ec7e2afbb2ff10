#include "src/format/user_code.h"

#include <cstddef>
#include <exception>
#include <locale>
#include <string_view>

#include "src/base/cancellation.h"
#include "src/format/text.h"

namespace enforce::internal {
namespace {

// Counted by thread, to bound both a range that holds itself and an `operator<<` that fails a check
// on its own object.
constexpr int kMaxNesting = 8;
thread_local int nesting = 0;

}  // namespace

void RunUserCode(Printer& out, absl::FunctionRef<void()> print) {
  if (nesting == kMaxNesting) {
    out.Append(kCutMark);
    return;
  }
  const CancellationGuard guard;
  ++nesting;
  try {
    print();
  } catch (const std::exception& error) {
    const std::string_view what = error.what();
    out.Append("<printing threw: ");
    out.Append(what.substr(0, what.find('\n')));
    out.Append(">");
  } catch (...) {
    out.Append("<printing threw>");
  }
  --nesting;
}

PrinterStream::PrinterStream() : std::ostream(this) { std::ostream::imbue(std::locale::classic()); }

void PrinterStream::Print(const Arg& arg, Printer& printer) {
  Redirect(printer, [&] { arg.stream(*this, arg.pointer); });
}

void PrinterStream::Redirect(Printer& printer, absl::FunctionRef<void()> write) {
  out_ = &printer;
  RunUserCode(printer, [&] {
    clear();
    write();
  });
  out_ = nullptr;
}

std::streamsize PrinterStream::xsputn(const char* text, std::streamsize size) {
  out_->Append(std::string_view(text, static_cast<std::size_t>(size)));
  return out_->full() ? 0 : size;
}

std::streambuf::int_type PrinterStream::overflow(std::streambuf::int_type c) {
  using Traits = std::streambuf::traits_type;
  if (c != Traits::eof()) out_->Append(1, Traits::to_char_type(c));
  return out_->full() ? Traits::eof() : Traits::not_eof(c);
}

}  // namespace enforce::internal
