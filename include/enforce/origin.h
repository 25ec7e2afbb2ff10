// Gives another library's failures an exception class of their own, as CUDA's have.
//
//   struct AcmeException : enforce::VendorError {
//     using VendorError::VendorError;
//   };
//   const enforce::OriginOf<AcmeException> kAcme("acme");  // In one source file.
//
//   report.SetOrigin(kAcme);  // In `StatusTraits<acme_status>::Describe`; see enforce/status.h.
//
// The error is then caught as `AcmeException`, as `VendorError` and as its category's class. JSON
// carries the name, so a process that has an origin of that name gets the class back.

#ifndef ENFORCE_ORIGIN_H_
#define ENFORCE_ORIGIN_H_

#include <cstddef>
#include <exception>
#include <new>
#include <type_traits>
#include <typeinfo>

#include "enforce/code.h"
#include "enforce/exception.h"  // IWYU pragma: export
#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/dynamic_type.h"
#include "enforce/internal/platform/keep_loaded.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// What a `throw` expression knows about its operand's type.
struct ErrorClass {
  Code code;
  std::size_t size;
  const std::type_info* type;  // Null with no RTTI.
  Error* (*construct)(void* memory, ErrorState state);
  void (*destroy)(void* object);
  std::exception_ptr (*make_pointer)(ErrorState state);
  void (*raise)(ErrorState state);
};

inline constexpr std::size_t kMaxClassSize = 128;

template <class Class>
struct ENFORCE_INTERNAL_HIDDEN Lifetime {
  static_assert(sizeof(Class) <= kMaxClassSize, "an origin's class has no room for large members");

  static Error* Construct(void* memory, ErrorState state) { return new (memory) Class(state); }
  static void Destroy(void* object) { static_cast<Class*>(object)->Class::~Class(); }
  static std::exception_ptr MakePointer(ErrorState state) {
    return std::make_exception_ptr(Class(state));
  }
  static void Raise(ErrorState state) {
#ifdef __cpp_exceptions
    throw Class(state);
#else
    std::rethrow_exception(MakePointer(state));
#endif
  }

  static constexpr ErrorClass With(Code code) {
#if ENFORCE_INTERNAL_HAS_RTTI
    const std::type_info* const type = &typeid(Class);
#else
    const std::type_info* const type = nullptr;
#endif
    return {code, sizeof(Class), type, &Construct, &Destroy, &MakePointer, &Raise};
  }
};

template <class Source, class Category>
struct Categorized final : Source, Category {
  ENFORCE_INTERNAL_HIDDEN explicit Categorized(ErrorState state)
      : Source(ErrorState{}), Category(state) {}
};

template <class Source, class Category>
using ClassFor =
    std::conditional_t<std::is_same_v<Source, Error>, Category, Categorized<Source, Category>>;

// By code.
template <class Source>
ENFORCE_INTERNAL_HIDDEN_CONSTANT inline constexpr ErrorClass kClassesOf[kCodeCount] = {
    Lifetime<Source>::With(Code::kUnknown),
#define ENFORCE_INTERNAL_CLASS_OF(category, number) \
  Lifetime<ClassFor<Source, category##Error>>::With(Code::k##category),
    ENFORCE_INTERNAL_CATEGORIES(ENFORCE_INTERNAL_CLASS_OF)
#undef ENFORCE_INTERNAL_CLASS_OF
};

}  // namespace internal

// Where a failure came from. Define one with `OriginOf`.
struct Origin {
  const char* name;                     // As JSON has it.
  const internal::ErrorClass* classes;  // For the library: by code.
};

namespace internal {

ENFORCE_INTERNAL_EXPORT void RegisterOrigin(const Origin& origin) noexcept;
ENFORCE_INTERNAL_EXPORT void UnregisterOrigin(const Origin& origin) noexcept;

}  // namespace internal

// Makes `Exception` the class of an origin, for as long as this object lives.
template <class Exception>
class OriginOf : public Origin {
 public:
  static_assert(std::is_base_of_v<VendorError, Exception>);

  // `origin_name` is a literal. Stored errors keep it, so do not change it.
  ENFORCE_INTERNAL_HIDDEN explicit OriginOf(const char* origin_name) noexcept
      : Origin{origin_name, internal::kClassesOf<Exception>} {
    internal::KeepThisModuleLoaded<Exception>();
    internal::RegisterOrigin(*this);
  }
  OriginOf(const OriginOf&) = delete;
  OriginOf& operator=(const OriginOf&) = delete;
  ENFORCE_INTERNAL_HIDDEN ~OriginOf() { internal::UnregisterOrigin(*this); }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_ORIGIN_H_
