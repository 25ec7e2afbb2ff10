// Gives another library's exception class a category.
//
//   const enforce::CategoryOf<c10::OutOfMemoryError> kOom(enforce::Code::kResourceExhausted);
//
// While that object lives, such an exception is `RESOURCE_EXHAUSTED` in a status and a
// `MemoryError` in Python. JSON, C and `errors::Of<T>` use the category too.

#ifndef ENFORCE_CATEGORY_H_
#define ENFORCE_CATEGORY_H_

#include <exception>

#include "enforce/code.h"  // IWYU pragma: export
#include "enforce/internal/core/other_classes.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Stands for a class at run time.
struct ClassProbe {
  template <class Class>
  ENFORCE_INTERNAL_HIDDEN static constexpr ClassProbe Of() {
    // NOLINTBEGIN(misc-throw-by-value-catch-by-reference)
    return {[](const std::exception& e) { return As<Class>(e) != nullptr; },
            [](ThrowPointer other) {
              try {
                other();
              } catch (const Class*) {
                return true;
              } catch (...) {
              }
              return false;
            },
            [] { throw static_cast<Class*>(nullptr); }};
    // NOLINTEND(misc-throw-by-value-catch-by-reference)
  }

  bool (*has_instance)(const std::exception& exception);
  bool (*has_subclass)(ThrowPointer other);
  ThrowPointer throw_pointer;
};

struct ClassCategory {
  ClassProbe probe;
  Code code;
  // If set, it gives the category, and `code` is not used.
  Code (*ask)(const ClassCategory& self, const std::exception& exception) = nullptr;
};

ENFORCE_INTERNAL_EXPORT void RegisterCategory(const ClassCategory& category) noexcept;
ENFORCE_INTERNAL_EXPORT void UnregisterCategory(const ClassCategory& category) noexcept;

// Null if the exception's class has none.
ENFORCE_INTERNAL_EXPORT const ClassCategory* FindCategory(const std::exception& exception) noexcept;

}  // namespace internal

// Gives `Class` a category. It holds for the subclasses of `Class` too, unless they have a category
// of their own.
template <class Class>
class CategoryOf : internal::ClassCategory {
 public:
  // The category holds from here until the destructor.
  ENFORCE_INTERNAL_HIDDEN explicit CategoryOf(Code category) noexcept
      : ClassCategory{internal::ClassProbe::Of<Class>(), category} {
    internal::RegisterCategory(*this);
  }

  // The same, where the exception itself says which: by its code, say. `kUnknown` is for no
  // category.
  ENFORCE_INTERNAL_HIDDEN explicit CategoryOf(Code (*category_of)(const Class& exception)) noexcept
      : ClassCategory{internal::ClassProbe::Of<Class>(), Code::kUnknown, &Ask},
        category_of_(category_of) {
    internal::RegisterCategory(*this);
  }

  CategoryOf(const CategoryOf&) = delete;
  CategoryOf& operator=(const CategoryOf&) = delete;
  ENFORCE_INTERNAL_HIDDEN ~CategoryOf() { internal::UnregisterCategory(*this); }

 private:
  ENFORCE_INTERNAL_HIDDEN static Code Ask(const ClassCategory& self,
                                          const std::exception& exception) {
    return static_cast<const CategoryOf&>(self).category_of_(*internal::As<Class>(exception));
  }

  Code (*category_of_)(const Class&) = nullptr;
};

// The category of any exception, as every boundary sees it.
ENFORCE_INTERNAL_EXPORT Code CodeOf(const std::exception& exception) noexcept;

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CATEGORY_H_
