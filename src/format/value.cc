#include "src/format/value.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <type_traits>

#include "absl/numeric/int128.h"
#include "absl/strings/str_format.h"
#include "src/format/user_code.h"

namespace enforce::internal {
namespace {

template <class... Options>
void AppendChars(Printer& out, Options... value_and_options) {
  char chars[64];
  const char* end = std::to_chars(chars, std::end(chars), value_and_options...).ptr;
  out.Append(std::string_view(chars, static_cast<std::size_t>(end - chars)));
}

// Floating point gets the fewest digits that tell it from its neighbours.
template <class Number>
void AppendNumber(Printer& out, Number number) {
  AppendChars(out, number);
}
void AppendNumber(Printer& out, Int128 number) { absl::Format(&out, "%d", absl::int128(number)); }
void AppendNumber(Printer& out, Uint128 number) { absl::Format(&out, "%d", absl::uint128(number)); }

void AppendQuoted(Printer& out, std::string_view text, char quote) {
  const auto needs_escape = [quote](char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7f' || c == '\\' || c == quote ||
           (quote == '\'' && static_cast<unsigned char>(c) > 0x7f);
  };
  out.Append(1, quote);
  while (!out.full()) {
    const auto plain = static_cast<std::size_t>(
        std::find_if(text.begin(), text.end(), needs_escape) - text.begin());
    out.Append(text.substr(0, plain));
    if (plain == text.size()) break;
    constexpr std::string_view kNamed = "\n\r\t\\\"'";
    if (const std::size_t named = kNamed.find(text[plain]); named != std::string_view::npos) {
      out.Append(1, '\\');
      out.Append(1, "nrt\\\"'"[named]);
    } else {
      absl::Format(&out, "\\x%02x", static_cast<unsigned char>(text[plain]));
    }
    text.remove_prefix(plain + 1);
  }
  out.Append(1, quote);
}

void AppendBare(Printer& out, const Arg& arg) {
  switch (arg.type) {
    case Arg::Type::kBool:
      return out.Append(arg.bits != 0 ? "true" : "false");
    case Arg::Type::kChar:
      return out.Append(1, static_cast<char>(arg.bits));
    case Arg::Type::kPointer:
      if (arg.pointer == nullptr) return out.Append("nullptr");
      out.Append("0x");
      return AppendChars(out, reinterpret_cast<std::uintptr_t>(arg.pointer), 16);
    case Arg::Type::kCString:
    case Arg::Type::kString:
      return out.Append(IsString(arg) ? StringOf(arg) : "nullptr");
    case Arg::Type::kStreamable:
      return PrinterStream().Print(arg, out);
    case Arg::Type::kObject:
      return RunUserCode(out, [&] { arg.print(out, arg.pointer); });
    default:
      VisitNumber(arg, [&](auto number) { AppendNumber(out, number); });
  }
}

template <class Append>
void Print(const Arg& arg, PrintLimits limits, Text& out, Append append) {
  bool cut = false;
  {
    Printer printer(out, limits);
    append(printer);
    cut = printer.full();
  }
  if (cut && IsString(arg)) out << " (" << StringOf(arg).size() << " bytes)";
}

}  // namespace

Printer::Printer(Text& out, PrintLimits limits) noexcept
    : out_(out), room_(limits.bytes), max_elements_(limits.elements) {}

Printer::~Printer() {
  if (cut_) out_ << kCutMark;
}

void Printer::Append(std::string_view text) noexcept {
  if (cut_) return;
  cut_ = text.size() > room_;
  text = Clip(text, room_);
  out_ << text;
  room_ -= text.size();
}

void Printer::Append(std::size_t count, char c) noexcept {
  for (; count > 0 && !cut_; --count) Append(std::string_view(&c, 1));
}

void Printer::AppendElement(const Arg& element) {
  if (IsString(element)) {
    AppendQuoted(*this, StringOf(element, room_ + 1), '"');
  } else if (element.type == Arg::Type::kChar) {
    const char c = static_cast<char>(element.bits);
    AppendQuoted(*this, std::string_view(&c, 1), '\'');
  } else {
    AppendBare(*this, element);
  }
}

bool Printer::StartElement(std::size_t index, std::size_t size) noexcept {
  if (index != 0) Append(", ");
  if (index < max_elements_) return !cut_;
  Append(kCutMark);
  if (size != kUnknownSize) absl::Format(this, " (%d elements)", size);
  return false;
}

void Printer::AppendUnprintable(std::size_t bytes) noexcept {
  if (bytes == 0) {
    Append("<unprintable object>");
  } else {
    absl::Format(this, "<unprintable %d-byte object>", bytes);
  }
}

void PrintBare(const Arg& arg, PrintLimits limits, Text& out) {
  Print(arg, limits, out, [&](Printer& printer) { AppendBare(printer, arg); });
}

void PrintQuoted(const Arg& arg, PrintLimits limits, Text& out) {
  Print(arg, limits, out, [&](Printer& printer) { printer.AppendElement(arg); });
}

bool IsString(const Arg& arg) {
  return arg.type == Arg::Type::kString ||
         (arg.type == Arg::Type::kCString && arg.pointer != nullptr);
}

std::string_view StringOf(const Arg& arg, std::size_t max_size) {
  const auto* chars = static_cast<const char*>(arg.pointer);
  const std::size_t size = std::min(arg.size, max_size);
  if (arg.type == Arg::Type::kString) return {chars, size};
  return {chars, size == Printer::kUnknownSize ? std::strlen(chars) : strnlen(chars, size)};
}

}  // namespace enforce::internal
