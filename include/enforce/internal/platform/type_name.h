#ifndef ENFORCE_INTERNAL_PLATFORM_TYPE_NAME_H_
#define ENFORCE_INTERNAL_PLATFORM_TYPE_NAME_H_

#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

template <class T>
constexpr const char* SignatureWith() {
#if defined(_MSC_VER) && !defined(__clang__)
  return __FUNCSIG__;
#else
  return __PRETTY_FUNCTION__;
#endif
}

// As the compiler spells it. It needs no RTTI.
template <class T>
constexpr std::string_view NameOfType() {
  const std::string_view sample = SignatureWith<double>();
  std::string_view name = SignatureWith<T>();
  name = name.substr(sample.find("double"), name.size() - sample.size() + sizeof("double") - 1);
  const bool has_keyword = name.substr(0, 6) == "class " || name.substr(0, 7) == "struct ";
  return name.substr(has_keyword ? name.find(' ') + 1 : 0);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PLATFORM_TYPE_NAME_H_
