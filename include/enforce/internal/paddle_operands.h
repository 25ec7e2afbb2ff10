// Operands as Paddle compares, prints and unwraps them.

#ifndef ENFORCE_INTERNAL_PADDLE_OPERANDS_H_
#define ENFORCE_INTERNAL_PADDLE_OPERANDS_H_

#include <cstddef>
#include <exception>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "enforce/internal/attributes.h"
#include "enforce/internal/compare.h"
#include "enforce/internal/operands.h"
#include "enforce/internal/paddle_summary.h"
#include "enforce/internal/print.h"
#include "enforce/internal/verdict.h"

namespace enforce::internal::paddle {

// Whether an `ostream` takes it.
template <class T>
inline constexpr bool kStreams =
    std::is_convertible_v<T, long double> || std::is_pointer_v<T> || std::is_null_pointer_v<T> ||
    kIsText<T> || kCompiles<probe::Streamable, T>;

// A stream prints every one-byte integer as a character.
template <class T>
using Streamed =
    std::conditional_t<kIsOneOf<T, signed char, unsigned char>, char,
                       std::conditional_t<std::is_scalar_v<T>, std::remove_cv_t<T>, Part<T>>>;

ENFORCE_INTERNAL_EXPORT Evidence* StreamOperands(const Arg& lhs, const Arg& rhs) noexcept;

template <class L, class R>
ENFORCE_INTERNAL_COLD Evidence* StreamParts(L lhs, R rhs) noexcept {
  Arg args[2];
  Erase(lhs, args[0]);
  Erase(rhs, args[1]);
  return StreamOperands(args[0], args[1]);
}

// A relation that `Compare` leaves the whole verdict to.
template <class Relation>
struct AsPaddle : Relation {
  template <class L, class R>
  ENFORCE_INTERNAL_INLINE static bool Holds(const L& lhs, const R& rhs) {
    if constexpr (std::is_arithmetic_v<L> && std::is_arithmetic_v<R>) {
      using Common = std::common_type_t<L, R>;
      return Relation::Apply(static_cast<Common>(+lhs), static_cast<Common>(+rhs));
    } else if constexpr (std::is_array_v<L> && std::is_array_v<R>) {
      return Relation::Apply(+lhs, +rhs);
    } else {
      return static_cast<bool>(Relation::Apply(lhs, rhs));
    }
  }

  template <class L, class R>
  ENFORCE_INTERNAL_INLINE static auto Judge(const L& lhs, const R& rhs) {
    const bool failed = !Holds(lhs, rhs);
    if constexpr (!kStreams<L> || !kStreams<R>) {
      return Verdict<>{failed, {}, {}};
    } else if constexpr (kIsNumber<L> && kIsNumber<R>) {
      return Verdict<Streamed<L>, Streamed<R>>{failed, static_cast<Streamed<L>>(lhs),
                                               static_cast<Streamed<R>>(rhs)};
    } else {
      if (!failed) return Verdict<Evidence*>{};
      return Verdict<Evidence*>{
          true, StreamParts(static_cast<Streamed<L>>(lhs), static_cast<Streamed<R>>(rhs)), {}};
    }
  }
};

template <class Pointer, class Role, class Name, class Op>
decltype(auto) Dereference(const Pointer& pointer, const Role& role, const Name& name, const Op& op,
                           const char* site, const char* file, const char* function) {
  if (pointer == nullptr) {
    Verdict<>().Raise(site, file, function,
                      HandOver({ErrorSummary::Make<Code::kNotFound, false, const char*, Part<Role>,
                                                   Part<Name>, Part<Op>>(
                          "The %s(%s) of operator %s has no data.", role, name, op)}));
  }
  return *pointer;
}

ENFORCE_INTERNAL_EXPORT std::string NameOf(const std::type_info& type);

// A namespace where lookup finds only the variant's own `get`, `get_if` and `visit`.
namespace variants {

// NOLINTBEGIN(readability-identifier-naming)
template <class>
void get();
template <class>
void get_if();
// NOLINTEND(readability-identifier-naming)

struct Namer {
  using result_type = std::string;

  template <class T>
  std::string operator()(const T& /*held*/) const {
    return NameOf(typeid(T));
  }
};

template <class Variant>
using Visitable = decltype(visit(Namer(), std::declval<const Variant&>()));
template <class Variant>
using Typed = decltype(NameOf(std::declval<const Variant&>().type()));
template <class T, class Variant>
using Testable = decltype(get_if<T>(std::declval<std::remove_reference_t<Variant>*>()));

template <class Variant>
std::string HeldName(const Variant& variant) {
  if constexpr (kCompiles<Typed, Variant>) {
    return NameOf(variant.type());
  } else if constexpr (kCompiles<Visitable, Variant>) {
    return variant.valueless_by_exception() ? "no value" : visit(Namer(), variant);
  } else {
    return "another type";
  }
}

template <class T, class Variant>
[[noreturn]] ENFORCE_INTERNAL_INLINE void RaiseWrongType(const Variant& variant, const char* text,
                                                         const char* site, const char* file,
                                                         const char* function) {
  Verdict<>().Raise(site, file, function,
                    HandOver({ErrorSummary::Make<Code::kInvalidArgument, false>(
                        "Cannot get %s as type %s; its type is %s.", text,
                        NameOf(typeid(T)).c_str(), HeldName(variant).c_str())}));
}

// A reference into a variant, a pointer for a pointer to one, or a value for a temporary one.
template <class T, class Variant>
decltype(auto) Get(Variant&& variant, const char* text, const char* site, const char* file,
                   const char* function) {
  if constexpr (std::is_pointer_v<std::remove_reference_t<Variant>>) {
    if (variant == nullptr) {
      Verdict<>().Raise(site, file, function,
                        HandOver({ErrorSummary::Make<Code::kInvalidArgument, false>(
                            "%s is a null pointer.", text)}));
    }
    return __builtin_addressof(Get<T>(*variant, text, site, file, function));
  } else if constexpr (!std::is_lvalue_reference_v<Variant>) {
    return T(std::move(Get<T>(variant, text, site, file, function)));
  } else if constexpr (kCompiles<Testable, T, Variant>) {  // One throw, where `get` makes two.
    auto* const held = get_if<T>(__builtin_addressof(variant));
    if (held == nullptr) RaiseWrongType<T>(variant, text, site, file, function);
    return *held;
  } else {
    try {
      return get<T>(variant);
    } catch (const std::exception&) {
      RaiseWrongType<T>(variant, text, site, file, function);
    }
  }
}

template <class T, class Variant>
decltype(auto) GetConst(Variant&& variant, const char* text, const char* site, const char* file,
                        const char* function) {
  if constexpr (std::is_lvalue_reference_v<Variant>) {
    return Get<T>(std::as_const(variant), text, site, file, function);
  } else {
    return Get<T>(std::forward<Variant>(variant), text, site, file, function);
  }
}

}  // namespace variants
}  // namespace enforce::internal::paddle

#endif  // ENFORCE_INTERNAL_PADDLE_OPERANDS_H_
