#include "src/platform/shortest.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <type_traits>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

#if defined(__cpp_lib_to_chars) && !defined(ENFORCE_INTERNAL_PORTABLE)

template <class Real>
char* Write(Real number, char* out) {
  return std::to_chars(out, out + kShortestSize, number).ptr;
}

#else

// libc++'s `std::to_chars` loses the end of a `long double`. So this asks the C library for more
// and more digits.

template <class Real>
Real Parse(const char* text) {
  if constexpr (std::is_same_v<Real, float>)
    return std::strtof(text, nullptr);
  else if constexpr (std::is_same_v<Real, double>)
    return std::strtod(text, nullptr);
  else
    return std::strtold(text, nullptr);
}

struct Decimal {
  char digits[kShortestSize];
  int count;
  int exponent;  // Of the first digit.
};

template <class Real>
Decimal ToDecimal(Real number) {
  char text[kShortestSize];
  int count = 0;
  do {
    std::snprintf(text, sizeof(text), "%.*Le", count++, static_cast<long double>(number));
  } while (count < std::numeric_limits<Real>::max_digits10 && Parse<Real>(text) != number);
  char* const mark = std::find(text, std::end(text), 'e');
  Decimal decimal = {{}, count, std::atoi(mark + 1)};
  // The point is the locale's.
  std::copy_if(text, mark, decimal.digits, [](char c) { return c >= '0' && c <= '9'; });
  return decimal;
}

template <class Real>
char* Write(Real number, char* out) {
  if (std::signbit(number)) *out++ = '-';
  number = std::abs(number);
  if (!std::isfinite(number)) return std::copy_n(std::isnan(number) ? "nan" : "inf", 3, out);
  const auto [digits, count, exponent] = ToDecimal(number);
  const auto print = [&](auto... args) {
    return out + std::snprintf(out, kShortestSize - 1, args...);
  };
  const int fixed_size = exponent < 0           ? count + 1 - exponent
                         : count > exponent + 1 ? count + 1
                                                : exponent + 1;
  if (const char* const point = count > 1 ? "." : ""; fixed_size > count + (count > 1 ? 5 : 4))
    return print("%c%s%se%+03d", digits[0], point, digits + 1, exponent);
  if (exponent < 0) return print("0.%.*s%s", -exponent - 1, "0000", digits);
  if (count > exponent + 1) return print("%.*s.%s", exponent + 1, digits, digits + exponent + 1);
  return print("%.0Lf", static_cast<long double>(number));
}

#endif

}  // namespace

template <class Real>
std::string_view WriteShortest(Real number, char (&out)[kShortestSize]) {
  return {out, static_cast<std::size_t>(Write(number, out) - out)};
}

template std::string_view WriteShortest(float, char (&)[kShortestSize]);
template std::string_view WriteShortest(double, char (&)[kShortestSize]);
template std::string_view WriteShortest(long double, char (&)[kShortestSize]);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
