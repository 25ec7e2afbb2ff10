// Picks an error's class from its identity, and hands it to the C++ runtime.

#include <cxxabi.h>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <new>
#include <type_traits>
#include <typeinfo>

#include "absl/cleanup/cleanup.h"
#include "absl/functional/function_ref.h"
#include "enforce/error.h"
#include "enforce/internal/failure.h"
#include "src/error/codes.h"
#include "src/error/error_data.h"

namespace enforce::internal {
namespace {

constexpr std::size_t kMaxClassSize = 64;

// What a `throw` expression knows about its operand's type.
struct ErrorClass {
  std::size_t size;
  const std::type_info* type;
  Error* (*construct)(void* memory, ErrorState state);
  void (*destroy)(void* object);
  std::exception_ptr (*make_pointer)(ErrorState state);
};

template <class Class>
constexpr ErrorClass kClassOf = {
    sizeof(Class), &typeid(Class),
    [](void* memory, ErrorState state) -> Error* {
      static_assert(sizeof(Class) <= kMaxClassSize);
      return new (memory) Class(state);
    },
    [](void* object) { static_cast<Class*>(object)->Class::~Class(); },
    [](ErrorState state) { return std::make_exception_ptr(Class(state)); }};

template <class Source, class Category>
struct Categorized final : Source, Category {
  explicit Categorized(ErrorState state) : Source(ErrorState{}), Category(state) {}
};

template <class Source, class Category>
using ClassFor =
    std::conditional_t<std::is_same_v<Source, Error>, Category, Categorized<Source, Category>>;

// By code.
template <class Source>
constexpr ErrorClass kClassesOf[kCodeCount] = {kClassOf<Source>,
#define ENFORCE_CLASS_OF(category, number) kClassOf<ClassFor<Source, category##Error>>,
                                               ENFORCE_INTERNAL_CATEGORIES(ENFORCE_CLASS_OF)
#undef ENFORCE_CLASS_OF
};

// By origin.
constexpr const ErrorClass* kClasses[] = {kClassesOf<Error>, kClassesOf<VendorError>,
                                          kClassesOf<CudaException>, kClassesOf<OrtException>,
                                          kClassesOf<ArrayFireException>};

const ErrorClass& ClassOf(Identity identity) {
  return kClasses[static_cast<int>(identity.origin)][identity.code];
}

[[noreturn]] __attribute__((noinline)) void RethrowCause(ErrorState error) {
  const Error owner(error);
  std::rethrow_exception(owner.cause());
}

// Behind this pointer the compiler does not see that the function never returns.
void (*const volatile kRuntimeThrow)(void*, std::type_info*, void (*)(void*)) = &abi::__cxa_throw;

}  // namespace

std::exception_ptr ToExceptionPtr(const Error& error) noexcept {
  const ErrorState state = ErrorData::Share(error);
  return ClassOf(state.identity).make_pointer(state);
}

void VisitAsThrown(ErrorState error, absl::FunctionRef<void(const Error&)> visit) {
  alignas(std::max_align_t) char object[kMaxClassSize];
  const ErrorClass& thrown = ClassOf(error.identity);
  const Error* const typed = thrown.construct(object, error);
  const absl::Cleanup destroy = [&] { thrown.destroy(object); };
  visit(*typed);
}

bool IsStockClass(const std::type_info& type) noexcept {
  for (const ErrorClass* classes : kClasses) {
    const auto is_it = [&](const ErrorClass& stock) { return stock.type == &type; };
    if (std::any_of(classes, classes + kCodeCount, is_it)) return true;
  }
  return false;
}

// This is `throw Class(error)` as a tail call: the unwinder starts in the function with the check.
void ThrowError(ErrorState error) {
  if (error.identity.handling == Handling::kRethrowCause) RethrowCause(error);
  const ErrorClass& thrown = ClassOf(error.identity);
  void* const object = abi::__cxa_allocate_exception(thrown.size);
  thrown.construct(object, error);
  kRuntimeThrow(object, const_cast<std::type_info*>(thrown.type), thrown.destroy);
}

}  // namespace enforce::internal
