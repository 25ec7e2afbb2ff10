#include "src/format/format.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ios>
#include <new>
#include <optional>
#include <type_traits>

#include "absl/numeric/int128.h"
#include "absl/strings/str_format.h"
#include "enforce/internal/conversion.h"
#include "enforce/internal/print.h"
#include "src/format/user_code.h"
#include "src/format/value.h"

namespace enforce::internal {
namespace {

bool IsOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

bool IsInteger(const Arg& arg) { return arg.type <= Arg::Type::kUint128; }

// The value of a `*`.
int StarOf(const Arg& arg) {
  if (arg.type > Arg::Type::kUnsigned) return 0;
  return static_cast<int>(std::clamp<std::int64_t>(
      static_cast<std::int64_t>(arg.bits), -Conversion::kMaxNumber, Conversion::kMaxNumber));
}

// A conversion whose `*`s have their values.
struct Spec {
  Spec(const Conversion& conversion, const Arg* stars)
      : flags(conversion.flags),
        width(conversion.width),
        precision(conversion.precision),
        letter(conversion.letter) {
    if (width == Conversion::kFromArgument) {
      width = StarOf(*stars++);
    } else {
      width = std::max(width, 0);
    }
    if (precision == Conversion::kFromArgument) precision = StarOf(*stars);
    left = width < 0 || IsOneOf('-', flags);
    if (width < 0) width = -width;
  }

  std::string_view flags;
  bool left;
  int width;
  int precision;  // Negative if absent.
  char letter;
};

template <class Number>
void FormatWithAbseil(const Spec& spec, char letter, Number number, Text& out) {
  Text format;
  format << '%' << spec.flags << (spec.left ? "-" : "");
  if (spec.width > 0) format << spec.width;
  if (spec.precision >= 0) format << '.' << spec.precision;
  format << letter;
  const absl::UntypedFormatSpec parsed({format.data(), format.size()});
  Text digits;
  try {
    if (!absl::FormatUntyped(&digits, parsed, {absl::FormatArg(number)})) digits << kCutMark;
  } catch (const std::bad_alloc&) {  // Abseil allocates for some long doubles.
    digits << kCutMark;
  }
  // Abseil 20260526 leaves out the zeros of `%020e` if the exponent is large.
  const std::string_view text = digits.view();
  const std::size_t sign = std::min(text.find_first_not_of("+- "), text.size());
  out << text.substr(0, sign);
  for (auto size = static_cast<int>(text.size()); size < spec.width; ++size) out << '0';
  out << text.substr(sign);
}

// Returns false if the conversion asks for nothing that suits this number.
template <class Number>
bool FormatNumber(const Spec& spec, const Arg& arg, Number number, Text& out) {
  if (IsOneOf(spec.letter, "feEFgGaA")) {
    using Real = std::conditional_t<kIsOneOf<Number, float, double>, double, long double>;
    FormatWithAbseil(spec, spec.letter, static_cast<Real>(number), out);
    return true;
  }
  if constexpr (std::is_floating_point_v<Number>) {
    if (spec.precision < 0) return false;
    FormatWithAbseil(spec, 'g', number, out);
  } else if constexpr (kIsOneOf<Number, Int128, Uint128>) {
    using Wide = std::conditional_t<std::is_same_v<Number, Int128>, absl::int128, absl::uint128>;
    FormatWithAbseil(spec, IsOneOf(spec.letter, "xXo") ? spec.letter : 'd', Wide(number), out);
  } else if (IsOneOf(spec.letter, "xXo")) {
    // A negative number shows as many bits as its type has.
    const std::size_t unused_bits = number < Number{1} && arg.bits != 0 ? 64 - 8 * arg.size : 0;
    FormatWithAbseil(spec, spec.letter, arg.bits << unused_bits >> unused_bits, out);
  } else if (IsOneOf(spec.letter, "diu") || arg.type >= Arg::Type::kSigned) {
    FormatWithAbseil(spec, 'd', number, out);
  } else {
    return false;
  }
  return true;
}

void FormatPadded(const Spec& spec, const Arg& arg, Text& out) {
  Text value;
  if (IsString(arg) && spec.precision >= 0) {
    value << StringOf(arg, static_cast<std::size_t>(spec.precision));
  } else {
    PrintBare(arg, kArgumentLimits, value);
  }
  if (spec.left) out << value.view();
  for (std::size_t size = value.size(); size < static_cast<std::size_t>(spec.width); ++size) {
    out << ' ';
  }
  if (!spec.left) out << value.view();
}

void FormatArgument(const Conversion& conversion, const Arg* stars, Arg arg, Text& out) {
  const char letter = conversion.letter;
  if (letter == 'p' && arg.type == Arg::Type::kCString) arg.type = Arg::Type::kPointer;
  if (letter == 'c' && arg.type > Arg::Type::kBool && arg.type <= Arg::Type::kUnsigned &&
      arg.bits <= UINT8_MAX) {
    arg.type = Arg::Type::kChar;
  }
  const bool natural = letter == 's' || letter == 'v' ||
                       (letter == 'd' && (!IsInteger(arg) || arg.type >= Arg::Type::kSigned));
  if (natural && conversion.plain()) return PrintBare(arg, kArgumentLimits, out);

  const Spec spec(conversion, stars);
  bool done = false;
  VisitNumber(arg, [&](auto number) { done = FormatNumber(spec, arg, number, out); });
  if (!done) FormatPadded(spec, arg, out);
}

bool InDefaultState(const std::ios& stream) {
  return stream.flags() == (std::ios::skipws | std::ios::dec) && stream.width() == 0 &&
         stream.precision() == 6;
}

// Returns false if manipulators do not apply to the argument.
bool PrintManipulated(const Arg& arg, PrinterStream& stream, Text& out) {
  if (arg.type == Arg::Type::kInt128 || arg.type == Arg::Type::kUint128) return false;
  bool done = true;
  Printer printer(out, kArgumentLimits);
  std::ostream& ostream = stream;
  stream.Redirect(printer, [&] {
    if (IsString(arg)) {
      ostream << StringOf(arg);
    } else if (arg.type == Arg::Type::kChar) {
      ostream << static_cast<char>(arg.bits);
    } else if (arg.type == Arg::Type::kSigned && arg.size <= sizeof(int)) {
      ostream << static_cast<int>(arg.bits);
    } else {
      done = arg.type != Arg::Type::kBool && VisitNumber(arg, [&](auto number) {
               if constexpr (!kIsOneOf<decltype(number), Int128, Uint128>) ostream << number;
             });
    }
  });
  return done;
}

}  // namespace

void Format(std::string_view format, Span<Arg> args, Text& out) {
  // "90% of %s" has printf's `% o` in it, which nobody meant unless the arguments agree.
  const bool space_is_flag =
      format.find("% ") == std::string_view::npos || CountArguments(format) == args.size();
  const std::size_t used = ParseFormat(
      format, [&](std::string_view text) { out << text; },
      [&](const Conversion& conversion, std::string_view written, std::size_t stars,
          std::size_t value) {
        if (value < args.size() && stars + conversion.stars() <= args.size()) {
          return FormatArgument(conversion, args.begin() + stars, args[value], out);
        }
        out << written;
        for (; stars < std::min(args.size(), value); ++stars) {
          if (conversion.stars() != 0) PrintQuoted(args[stars], kArgumentLimits, out << ' ');
        }
      },
      space_is_flag);
  for (std::size_t i = used; i < args.size(); ++i) {
    out << (i == used ? " [extra arguments: " : ", ");
    PrintQuoted(args[i], kArgumentLimits, out);
  }
  if (used < args.size()) out << ']';
}

void FormatMessage(Span<Arg> parts, Text& out) {
  if (parts.empty()) return;
  if (parts.size() > 1) {
    Format(IsString(parts[0]) ? StringOf(parts[0]) : "", {parts.begin() + 1, parts.size() - 1},
           out);
  } else if (IsString(parts[0])) {
    out << StringOf(parts[0]);
  } else {
    PrintBare(parts[0], kArgumentLimits, out);
  }
}

void JoinMessage(Span<Arg> parts, Text& out) {
  std::optional<PrinterStream> stream;  // Costly, and most messages need none.
  for (const Arg& part : parts) {
    if (part.type == Arg::Type::kStreamable) {
      if (!stream) stream.emplace();
      Printer printer(out, kArgumentLimits);
      stream->Print(part, printer);
    } else if (!stream || InDefaultState(*stream) || !PrintManipulated(part, *stream, out)) {
      PrintBare(part, kArgumentLimits, out);
    }
  }
}

}  // namespace enforce::internal
