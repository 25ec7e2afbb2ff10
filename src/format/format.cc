#include "src/format/format.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

#include "absl/numeric/int128.h"
#include "absl/strings/str_format.h"
#include "enforce/internal/format/conversion.h"
#include "enforce/internal/format/print.h"
#include "src/format/value.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

bool IsOneOf(char c, std::string_view set) { return set.contains(c); }

// The value of a `*`.
int StarOf(Arg arg) {
  if (arg.type->kind > ArgKind::kUnsigned) return 0;
  return static_cast<int>(std::clamp<std::int64_t>(
      static_cast<std::int64_t>(arg.word), -Conversion::kMaxNumber, Conversion::kMaxNumber));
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
bool FormatNumber(const Spec& spec, const Value& value, Number number, Text& out) {
  if (IsOneOf(spec.letter, "feEFgGaA")) {
    using Real = std::conditional_t<kIsOneOf<Number, float, double>, double, long double>;
    FormatWithAbseil(spec, spec.letter, static_cast<Real>(number), out);
    return true;
  }
  if constexpr (std::is_floating_point_v<Number>) {
    if (spec.precision < 0) return false;
    FormatWithAbseil(spec, 'g', number, out);
  } else if constexpr (kIsOneOf<Number, absl::int128, absl::uint128>) {
    FormatWithAbseil(spec, IsOneOf(spec.letter, "xXo") ? spec.letter : 'd', number, out);
  } else if (IsOneOf(spec.letter, "xXo")) {
    // A negative number shows as many bits as its type has.
    const std::size_t unused_bits =
        number < Number{1} && value.word != 0 ? 64 - 8U * value.type.size : 0;
    FormatWithAbseil(spec, spec.letter, value.word << unused_bits >> unused_bits, out);
  } else if (IsOneOf(spec.letter, "diu") || value.kind >= ArgKind::kSigned) {
    FormatWithAbseil(spec, 'd', number, out);
  } else {
    return false;
  }
  return true;
}

void FormatPadded(const Spec& spec, const Value& value, Text& out) {
  Text text;
  if (value.is_string() && spec.precision >= 0) {
    text << value.string;
  } else {
    PrintBare(value, kArgumentLimits, text);
  }
  if (spec.left) out << text.view();
  for (std::size_t size = text.size(); size < static_cast<std::size_t>(spec.width); ++size) {
    out << ' ';
  }
  if (!spec.left) out << text.view();
}

void FormatArgument(const Conversion& conversion, const Arg* stars, Arg arg, Text& out) {
  const Spec spec(conversion, stars);
  const char letter = spec.letter;
  if (arg.type->kind == ArgKind::kNamedNumber && !IsOneOf(letter, "sv"))
    arg.type = &kArgType<std::int64_t>;
  const ArgKind kind = arg.type->kind;
  if (letter == 'p' && kind == ArgKind::kCString) arg.type = &kArgType<const void*>;
  if (letter == 'c' && (kind == ArgKind::kSigned || kind == ArgKind::kUnsigned) &&
      arg.word <= UINT8_MAX) {
    arg.type = &kArgType<char>;
  }
  const Value value(arg, spec.precision >= 0 ? static_cast<std::size_t>(spec.precision) : SIZE_MAX);
  const bool natural =
      letter == 's' || letter == 'v' || (letter == 'd' && kind >= ArgKind::kSigned);
  if (natural && conversion.plain()) return PrintBare(value, kArgumentLimits, out);

  bool done = false;
  value.VisitNumber([&](auto number) { done = FormatNumber(spec, value, number, out); });
  if (!done) FormatPadded(spec, value, out);
}

}  // namespace

void Format(std::string_view format, Span<Arg> args, Text& out) {
  // "90% of %s" has printf's `% o` in it, which nobody meant unless the arguments agree.
  const bool space_is_flag = !format.contains("% ") || CountArguments(format) == args.size();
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

void PrintVerbatim(const Value& value, Text& out) {
  if (value.is_string()) {
    out << value.string;
  } else {
    PrintBare(value, kArgumentLimits, out);
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
