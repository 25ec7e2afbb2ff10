// How the operands of a check get from the user's expression into a verdict.

#ifndef ENFORCE_INTERNAL_OPERANDS_H_
#define ENFORCE_INTERNAL_OPERANDS_H_

#include <type_traits>

#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"
#include "enforce/internal/difference.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/message.h"
#include "enforce/internal/print.h"
#include "enforce/internal/verdict.h"

namespace enforce::internal {

template <class T>
inline constexpr bool kIsNumber =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || kIsInteger<std::remove_cv_t<T>>;

template <class T>
inline constexpr bool kIsAddress =
    std::is_pointer_v<T> || std::is_array_v<T> || kCompiles<probe::SmartPointer, T>;

// Whether a verdict can hold the operand by value.
template <class T>
inline constexpr bool kIsScalarOperand = kIsNumber<T> || kIsAddress<T> || std::is_null_pointer_v<T>;

// A pointer is shown as an address: a `char*` need not point to a string.
template <class T>
ENFORCE_INTERNAL_INLINE constexpr auto ScalarOf(const T& operand) {
  if constexpr (std::is_array_v<T>) {
    return ScalarOf(&operand[0]);
  } else if constexpr (std::is_pointer_v<T> && std::is_convertible_v<T, const void*>) {
    return static_cast<const void*>(operand);
  } else if constexpr (kCompiles<probe::SmartPointer, T>) {
    return ScalarOf(operand.get());
  } else {
    return operand;
  }
}

template <class A, class B>
ENFORCE_INTERNAL_INLINE constexpr auto ScalarOf(const A& first, const B& second) {
  return Both<decltype(ScalarOf(first)), decltype(ScalarOf(second))>{ScalarOf(first),
                                                                     ScalarOf(second)};
}

template <bool kAsText, class T>
ENFORCE_INTERNAL_INLINE void EraseOperand(const T& operand, Arg& arg) {
  if constexpr (std::is_pointer_v<T> && !kAsText) {
    EraseScalar(operand, arg);
  } else {
    Erase(operand, arg);
  }
}

template <bool kAsText, class... Parts>
ENFORCE_INTERNAL_COLD Evidence* PrintParts(Parts... operands) noexcept {
  Arg args[sizeof...(Parts)];
  Arg* arg = args;
  (EraseOperand<kAsText>(operands, *arg++), ...);
  return PrintOperands(args, sizeof...(Parts), kDifferenceOf<void, Parts...>);
}

// The verdict of a check that `holds` or not. `kAsText` says that C strings were compared by
// content.
template <bool kAsText = false, Check kComparison = Check::kNone, class First, class... Rest>
ENFORCE_INTERNAL_INLINE constexpr auto Conclude(bool holds, const First& first,
                                                const Rest&... rest) {
  if constexpr (!kAsText && kIsScalarOperand<First> && (kIsScalarOperand<Rest> && ...)) {
    using Result = Verdict<decltype(ScalarOf(first)), decltype(ScalarOf(rest...)), kComparison>;
    return Result{!holds, ScalarOf(first), ScalarOf(rest...)};
  } else {
    using Result = Verdict<Evidence*, Nothing, kComparison>;
    if (holds) return Result{};
    return Result{true, PrintParts<kAsText, Part<First>, Part<Rest>...>(first, rest...), {}};
  }
}

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_OPERANDS_H_
