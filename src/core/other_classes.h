#ifndef ENFORCE_SRC_CORE_OTHER_CLASSES_H_
#define ENFORCE_SRC_CORE_OTHER_CLASSES_H_

#include <exception>
#include <string>
#include <typeinfo>

#include "enforce/category.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// The category that was registered for it, or else its own, such as `kOutOfRange` for
// `std::out_of_range`.
Code NaturalCode(const std::exception& exception) noexcept;

// A `typeid` that is safe. If the type cannot be known, it gives the base that can.
const std::type_info& TypeOf(const std::exception& exception) noexcept;

// The name that the user knows a thrown class by.
std::string NameOfClass(const std::type_info& type);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_OTHER_CLASSES_H_
