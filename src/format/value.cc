#include "src/format/value.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <type_traits>
#include <utility>

#include "absl/numeric/int128.h"
#include "absl/strings/str_format.h"
#include "absl/time/civil_time.h"
#include "src/format/user_code.h"
#include "src/platform/shortest.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

template <class... Options>
void AppendChars(Printer& out, Options... value_and_options) {
  char chars[64];
  const char* end = std::to_chars(chars, std::end(chars), value_and_options...).ptr;
  out.Append(std::string_view(chars, static_cast<std::size_t>(end - chars)));
}

template <class Number>
void AppendNumber(Printer& out, Number number) {
  if constexpr (std::is_floating_point_v<Number>) {
    char chars[kShortestSize];
    out.Append(WriteShortest(number, chars));
  } else if constexpr (std::is_integral_v<Number>) {
    AppendChars(out, number);
  } else {
    absl::Format(&out, "%d", number);
  }
}

template <class Integer>
Word Read(const void* bytes) {
  Integer number = 0;
  std::memcpy(&number, bytes, sizeof(number));
  return static_cast<Word>(number);  // NOLINT(bugprone-signed-char-misuse)
}

// What is no Unicode character becomes U+FFFD.
template <class Buffer>
void AppendUtf8(Word character, Buffer& out) {
  if (character > 0x10FFFF || character >> 11 == 0xD800 >> 11) character = 0xFFFD;
  int trailing = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  out.Append(
      static_cast<char>((trailing == 0 ? 0 : 0xFF80U >> trailing) | character >> 6 * trailing));
  while (trailing-- > 0) out.Append(static_cast<char>(0x80 | (character >> 6 * trailing & 0x3F)));
}

// From UTF-16 or UTF-32.
template <class Unit, class Buffer>
void AppendWide(Contents text, bool ends_at_nul, Buffer& out) {
  const auto unit = [&](std::size_t i) {
    return Read<Unit>(static_cast<const Unit*>(text.data) + i);
  };
  for (std::size_t i = 0; i < text.count && (!ends_at_nul || unit(i) != 0); ++i) {
    Word character = unit(i);
    if (character >> 10 == 0xD800 >> 10 && i + 1 < text.count &&
        unit(i + 1) >> 10 == 0xDC00 >> 10) {
      character = 0x10000 + ((character & 0x3FF) << 10 | (unit(++i) & 0x3FF));
    }
    AppendUtf8(character, out);
  }
}

void AppendQuoted(Printer& out, std::string_view text, char quote) {
  const bool is_one_byte = quote == '\'' && text.size() == 1;
  const auto needs_escape = [&](char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7f' || c == '\\' || c == quote ||
           (is_one_byte && static_cast<unsigned char>(c) > 0x7f);
  };
  out.Append(1, quote);
  while (!out.full()) {
    const std::string_view next = Clip(text, 256);  // Most of a long text is never shown.
    const auto plain = static_cast<std::size_t>(
        std::find_if(next.begin(), next.end(), needs_escape) - next.begin());
    out.Append(next.substr(0, plain));
    if (plain == text.size()) break;
    if (plain == next.size()) {
      text.remove_prefix(plain);
      continue;
    }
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

void AppendValue(Printer& out, const Value& value, bool quoted) {
  switch (value.kind) {
    case ArgKind::kBool:
      return out.Append(value.word != 0 ? "true" : "false");
    case ArgKind::kChar: {
      SmallBuffer<char, 4> bytes;
      value.type.size > 1 ? AppendUtf8(value.word, bytes)
                          : bytes.Append(static_cast<char>(value.word));
      const std::string_view text(bytes.data(), bytes.size());
      return quoted ? AppendQuoted(out, text, '\'') : out.Append(text);
    }
    case ArgKind::kString:
      return quoted ? AppendQuoted(out, value.string, '"') : out.Append(value.string);
    case ArgKind::kStreamable:
      return PrinterStream().Print(value, out);
    case ArgKind::kObject:
    case ArgKind::kNamedNumber:
      return RunUserCode(out, [&] { value.type.function.print(out, value.word); });
    default:
      if (value.VisitNumber([&](auto number) { AppendNumber(out, number); })) return;
      if (value.word == 0) return out.Append("nullptr");
      out.Append("0x");
      return AppendChars(out, value.word, 16);
  }
}

void Print(const Value& value, PrintLimits limits, bool quoted, Text& out) {
  bool cut = false;
  {
    Printer printer(out, limits);
    AppendValue(printer, value, quoted);
    cut = printer.full();
  }
  if (cut && value.is_string()) out << " (" << value.string.size() << " bytes)";
}

}  // namespace

Value::Value(Arg arg, std::size_t max_size)
    : kind(arg.type->kind), word(arg.word), type(*arg.type) {
  if (kind == ArgKind::kSmartPointer) {
    kind = ArgKind::kPointer;
    word = reinterpret_cast<std::uintptr_t>(type.function.contents(word).data);
  }
  if (kind == ArgKind::kStyledString) {
    OpenStyledString();
    string = string.substr(0, max_size);
    return;
  }
  const bool is_c_string = kind == ArgKind::kCString;
  if (!is_c_string && kind != ArgKind::kString) return;
  Contents text = {reinterpret_cast<const void*>(word), type.extent != 0 ? type.extent : SIZE_MAX};
  if (!is_c_string) text = type.function.contents(word);
  if (is_c_string ? word == 0 : text.count == Contents::kNull) {
    kind = ArgKind::kNull;
    word = 0;
    return;
  }
  kind = ArgKind::kString;
  text.count = std::min(text.count, max_size);
  if (type.size == 1) {
    const auto* const chars = static_cast<const char*>(text.data);
    string = {chars, !is_c_string             ? text.count
                     : text.count == SIZE_MAX ? std::strlen(chars)
                                              : strnlen(chars, text.count)};
  } else {
    type.size == 2 ? AppendWide<char16_t>(text, is_c_string, utf8_)
                   : AppendWide<char32_t>(text, is_c_string, utf8_);
    string = {utf8_.data(), utf8_.size()};
  }
}

void Value::OpenStyledString() {
  const auto [text, own] = type.function.open(word);
  const bool is_narrow = std::exchange(type, own).size == 1;
  kind = own.kind;
  if (!is_narrow) return;
  Text printed;
  PrintBare(*this, {text.count + 1, kArgumentLimits.elements}, printed);
  if (printed.view() != std::string_view(static_cast<const char*>(text.data), text.count)) return;
  kind = ArgKind::kString;
  string = {static_cast<const char*>(text.data), text.count};
}

Arg ArgOfScalar(const void* bytes, std::size_t size, const ArgType& type) {
  if (type.kind == ArgKind::kFloat) {
    float real = 0;
    std::memcpy(&real, bytes, sizeof(real));
    return {Arg(real).word, &type};
  }
  if (type.kind == ArgKind::kNull) return {0, &type};
  const bool is_signed = type.kind == ArgKind::kSigned ||
                         (type.kind == ArgKind::kChar && size == 1 && std::is_signed_v<char>);
  switch (size) {
    case 1:
      return {is_signed ? Read<std::int8_t>(bytes) : Read<std::uint8_t>(bytes), &type};
    case 2:
      return {is_signed ? Read<std::int16_t>(bytes) : Read<std::uint16_t>(bytes), &type};
    case 4:
      return {is_signed ? Read<std::int32_t>(bytes) : Read<std::uint32_t>(bytes), &type};
    default:
      return {Read<Word>(bytes), &type};
  }
}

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

void Printer::AppendElement(Arg element) { AppendValue(*this, Value(element, room_ + 1), true); }

bool Printer::StartElement(std::size_t index, std::size_t size) noexcept {
  if (index != 0) Append(", ");
  if (index < max_elements_) return !cut_;
  Append(kCutMark);
  if (size != kUnknownSize) absl::Format(this, " (%d elements)", size);
  return false;
}

void Printer::AppendDuration(long double seconds) noexcept {
  AppendNumber(*this, static_cast<double>(seconds));
  Append("s");
}

void Printer::AppendTime(long double seconds, bool is_calendar) noexcept {
  constexpr long double kYear10000 = 253402300800;
  if (!is_calendar || !(std::abs(seconds) < kYear10000)) {
    AppendDuration(seconds);
    return Append(" since the clock's epoch");
  }
  constexpr std::int64_t kMillion = 1000000;
  const std::int64_t all = std::llround(seconds * kMillion);
  const std::int64_t microseconds = (all % kMillion + kMillion) % kMillion;
  const absl::CivilSecond time = absl::CivilSecond(1970) + (all - microseconds) / kMillion;
  absl::Format(this, "%04d-%02d-%02dT%02d:%02d:%02d", time.year(), time.month(), time.day(),
               time.hour(), time.minute(), time.second());
  if (microseconds != 0) absl::Format(this, ".%06d", microseconds);
  Append("Z");
}

void Printer::AppendUnprintable(std::size_t bytes) noexcept {
  if (bytes == 0) {
    Append("<unprintable object>");
  } else {
    absl::Format(this, "<unprintable %d-byte object>", bytes);
  }
}

void PrintBare(const Value& value, PrintLimits limits, Text& out) {
  Print(value, limits, false, out);
}

void PrintQuoted(const Value& value, PrintLimits limits, Text& out) {
  Print(value, limits, true, out);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
