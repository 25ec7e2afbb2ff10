#include "src/format/user_code.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <locale>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "src/format/text.h"
#include "src/platform/cancellation.h"
#include "src/platform/thread_word.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// Counted by thread, to bound both a range that holds itself and an `operator<<` that fails a check
// on its own object.
constexpr std::uintptr_t kMaxNesting = 8;
ThreadWord nesting;
std::atomic<std::uintptr_t> shared_nesting{0};  // For threads that have no room for their own.

}  // namespace

void RunUserCode(Printer& out, FunctionRef<void()> print) {
  const std::uintptr_t depth = nesting.Get();
  const bool is_counted = nesting.Set(depth + 1);
  const absl::Cleanup leave = [&] { is_counted ? nesting.Set(depth) : --shared_nesting; };
  if ((is_counted ? depth : shared_nesting++) >= kMaxNesting) {
    out.Append(kCutMark);
    return;
  }
  const CancellationGuard guard;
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
}

PrinterStream::PrinterStream() : std::ostream(this) { std::ostream::imbue(std::locale::classic()); }

bool PrinterStream::IsNeededFor(const Value& value) {
  return value.kind == ArgKind::kStreamable || value.kind == ArgKind::kStreamManipulator ||
         value.kind == ArgKind::kFormatManipulator;
}

bool PrinterStream::Affects(const Value& value) const {
  const bool is_default = flags() == (skipws | dec) && width() == 0 && precision() == 6;
  return !is_default && (value.is_string() || value.is_real() ||
                         (value.kind >= ArgKind::kChar && value.kind <= ArgKind::kUnsigned));
}

void PrinterStream::Print(const Value& value, Printer& printer) {
  out_ = &printer;
  RunUserCode(printer, [&] { Write(value); });
  out_ = nullptr;
}

void PrinterStream::Write(const Value& value) {
  std::ostream& stream = *this;
  clear();
  if (value.kind == ArgKind::kStreamable) {
    value.type.function.stream(stream, value.word);
  } else if (value.kind == ArgKind::kStreamManipulator) {
    stream << reinterpret_cast<StreamManipulator*>(value.word);
  } else if (value.kind == ArgKind::kFormatManipulator) {
    stream << reinterpret_cast<FormatManipulator*>(value.word);
  } else if (value.is_string() || value.kind == ArgKind::kChar) {
    Text text;
    PrintBare(value, kArgumentLimits, text);
    stream << text.view();
  } else if (value.kind == ArgKind::kSigned && value.type.size <= sizeof(int)) {
    stream << static_cast<int>(value.word);
  } else {
    value.VisitNumber([&](auto number) {
      if constexpr (!kIsOneOf<decltype(number), absl::int128, absl::uint128>) stream << number;
    });
  }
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

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
