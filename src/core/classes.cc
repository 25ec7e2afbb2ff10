#include "src/core/classes.h"

#include <cstddef>
#include <exception>

#include "absl/cleanup/cleanup.h"
#include "enforce/internal/core/chain.h"
#include "enforce/internal/core/status.h"
#include "src/core/error_data.h"
#include "src/core/other_classes.h"
#include "src/core/registry.h"
#include "src/platform/exceptions.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

Registry<Origin> origins;

const ErrorClass& ClassOfCopy(const Error& error) {
  return ClassOf(FindOrigin(ErrorData::Of(error)[kOrigin]), error.code());
}

const std::type_info& TypeOf(const ErrorClass& of) {
  try {
    if (of.type == nullptr) of.raise({});
  } catch (...) {
    return CurrentExceptionType();
  }
  return *of.type;
}

}  // namespace

const Origin kOurOrigin = {"", kClassesOf<Error>};
const Origin kOtherOrigin = {"other", kClassesOf<VendorError>};

void RegisterOrigin(const Origin& origin) noexcept { origins.Add(origin); }
void UnregisterOrigin(const Origin& origin) noexcept { origins.Remove(origin); }

const Origin& FindOrigin(std::string_view name) noexcept {
  if (name.empty()) return kOurOrigin;
  if (name == kOtherOrigin.name) return kOtherOrigin;
  const Origin* found = &kOtherOrigin;
  origins.ForEach([&](const Origin& origin) {
    if (origin.name == name) found = &origin;
  });
  return *found;
}

void ThrowError(const ErrorData* data, const ErrorClass& type) {
  if (!kCanThrowAnyType || type.type == nullptr) return type.raise({data, type.code});
  void* const object = AllocateException(type.size);
  type.construct(object, {data, type.code});
  ThrowObject(object, *type.type, type.destroy);
}

std::exception_ptr ToExceptionPtr(const Error& error) noexcept {
  if (const std::exception_ptr& exact = ErrorData::Of(error).exact) return exact;
  return ClassOfCopy(error).make_pointer({ErrorData::Share(error), error.code()});
}

void VisitAsThrown(const ErrorData* data, const ErrorClass& type,
                   FunctionRef<void(const Error&)> visit) {
  alignas(std::max_align_t) char object[kMaxClassSize];
  const Error* const typed = type.construct(object, {data, type.code});
  const absl::Cleanup destroy = [&] { type.destroy(object); };
  visit(*typed);
}

Error StandingFor(const Error& error, const std::exception_ptr& exact) noexcept {
  Draft draft;
  Piece name;
  AsFarAsMemoryLasts([&] {
    VisitChain(exact, [&](const Link& first) {
      name = draft.text.Add(NameOfClass(*first.type));
      return false;
    });
  });
  draft.CopyFrom(error);
  draft.texts[kClassName] = name;
  draft.exact = exact;
  return draft.Finish(error.code());
}

bool IsStockClass(const Error& error, const std::type_info& type) noexcept {
  const Origin& origin = FindOrigin(ErrorData::Of(error)[kOrigin]);
  return type == TypeOf(ClassOf(origin, error.code())) || type == TypeOf(origin.classes[0]) ||
         type == typeid(Error) || type == typeid(VendorError) ||
         type == *ClassOf(kOurOrigin, error.code()).type;
}

}  // namespace internal

void Error::Throw() const {
  if (const std::exception_ptr& exact = internal::ErrorData::Of(*this).exact)
    std::rethrow_exception(exact);
  internal::ThrowError(internal::ErrorData::Share(*this), internal::ClassOfCopy(*this));
  std::terminate();  // Not reached.
}

ENFORCE_INTERNAL_END_NAMESPACE
