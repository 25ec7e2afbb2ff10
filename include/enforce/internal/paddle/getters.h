// What `PADDLE_GET` and `GET_DATA_SAFELY` call.

#ifndef ENFORCE_INTERNAL_PADDLE_GETTERS_H_
#define ENFORCE_INTERNAL_PADDLE_GETTERS_H_

#include <exception>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "enforce/internal/paddle/failure.h"
#include "enforce/internal/paddle/summary.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::paddle {

template <class Pointer, class Role, class Name, class Op>
ENFORCE_INTERNAL_HIDDEN decltype(auto) Dereference(const Pointer& pointer, const Role& role,
                                                   const Name& name, const Op& op, const char* site,
                                                   const char* file, const char* function) {
  if (pointer == nullptr) {
    Fail(site, file, function,
         factories::NotFound("The %s(%s) of operator %s has no data.", role, name, op));
  }
  return *pointer;
}

// Prints as the type's name.
struct TypeName {
  ENFORCE_INTERNAL_EXPORT friend void AbslStringify(Printer& out, const TypeName& name);

  template <class T>
  ENFORCE_INTERNAL_INLINE static TypeName Of() {
#if ENFORCE_INTERNAL_HAS_RTTI
    return {&typeid(T)};
#else
    return {nullptr, NameOfType<T>()};
#endif
  }

  const std::type_info* type;  // Null if there is none, and then it prints as `otherwise`.
  std::string_view otherwise = "";
};

// A namespace where lookup finds only the variant's own `get`, `get_if` and `visit`.
namespace variants {

// NOLINTBEGIN(readability-identifier-naming)
template <class>
void get();
template <class>
void get_if();
// NOLINTEND(readability-identifier-naming)

struct Namer {
  using result_type = TypeName;

  template <class T>
  ENFORCE_INTERNAL_HIDDEN TypeName operator()(const T& /*held*/) const {
    return TypeName::Of<T>();
  }
};

template <class Variant>
using Visitable = InOrder<decltype(std::declval<const Variant&>().valueless_by_exception()),
                          decltype(visit(Namer(), std::declval<const Variant&>()))>;
template <class Variant>
using Typed = decltype(TypeName{&std::declval<const Variant&>().type()});
template <class T, class Variant>
using Testable = decltype(get_if<T>(std::declval<std::remove_reference_t<Variant>*>()));

template <class Variant>
ENFORCE_INTERNAL_SHARED ErrorSummary WrongType(const Variant& variant, const char* text,
                                               TypeName wanted) {
  TypeName held = {nullptr, "another type"};
  if constexpr (kCompiles<Typed, Variant>) {
    held = {&variant.type()};
  } else if constexpr (kCompiles<Visitable, Variant>) {
    held =
        variant.valueless_by_exception() ? TypeName{nullptr, "no value"} : visit(Namer(), variant);
  }
  return factories::InvalidArgument("Cannot get %s as type %s; its type is %s.", text, wanted,
                                    held);
}

// A reference into a variant, a pointer for a pointer to one, or a value for a temporary one.
template <class T, class Variant>
ENFORCE_INTERNAL_HIDDEN decltype(auto) Get(Variant&& variant, const char* text, const char* site,
                                           const char* file, const char* function) {
  if constexpr (std::is_pointer_v<std::remove_reference_t<Variant>>) {
    if (variant == nullptr) {
      Fail(site, file, function, factories::InvalidArgument("%s is a null pointer.", text));
    }
    return ENFORCE_INTERNAL_ADDRESS_OF(Get<T>(*variant, text, site, file, function));
  } else if constexpr (!std::is_lvalue_reference_v<Variant>) {
    return T(std::move(Get<T>(variant, text, site, file, function)));
  } else if constexpr (kCompiles<Testable, T, Variant>) {  // One throw, where `get` makes two.
    auto* const held = get_if<T>(ENFORCE_INTERNAL_ADDRESS_OF(variant));
    if (held == nullptr) Fail(site, file, function, WrongType(variant, text, TypeName::Of<T>()));
    return *held;
  } else {
#ifdef __cpp_exceptions
    try {
      return get<T>(variant);
    } catch (const std::exception&) {
      Fail(site, file, function, WrongType(variant, text, TypeName::Of<T>()));
    }
#else
    return get<T>(variant);
#endif
  }
}

template <class T, class Variant>
ENFORCE_INTERNAL_HIDDEN decltype(auto) GetConst(Variant&& variant, const char* text,
                                                const char* site, const char* file,
                                                const char* function) {
  if constexpr (std::is_lvalue_reference_v<Variant>) {
    return Get<T>(std::as_const(variant), text, site, file, function);
  } else {
    return Get<T>(std::forward<Variant>(variant), text, site, file, function);
  }
}

}  // namespace variants
}  // namespace internal::paddle
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PADDLE_GETTERS_H_
