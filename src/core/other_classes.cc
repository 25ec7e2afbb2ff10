#include "src/core/other_classes.h"

#include <new>
#include <stdexcept>
#include <string_view>
#include <variant>

#include "src/core/registry.h"
#include "src/platform/exceptions.h"
#include "src/trace/symbols/demangle.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr ClassCategory kStandardClasses[] = {
    {ClassProbe::Of<std::invalid_argument>(), Code::kInvalidArgument},
    {ClassProbe::Of<std::domain_error>(), Code::kInvalidArgument},
    {ClassProbe::Of<std::out_of_range>(), Code::kOutOfRange},
    {ClassProbe::Of<std::length_error>(), Code::kOutOfRange},
    {ClassProbe::Of<std::range_error>(), Code::kOutOfRange},
    {ClassProbe::Of<std::overflow_error>(), Code::kOutOfRange},
    {ClassProbe::Of<std::underflow_error>(), Code::kOutOfRange},
    {ClassProbe::Of<std::bad_alloc>(), Code::kResourceExhausted},
    {ClassProbe::Of<std::bad_cast>(), Code::kInvalidType},
    {ClassProbe::Of<std::bad_variant_access>(), Code::kInvalidType},
};

Registry<ClassCategory> registered;

// The most derived class that matches.
template <class Matches>
const ClassCategory* FindRegistered(Matches matches) {
  const ClassCategory* best = nullptr;
  registered.ForEach([&](const ClassCategory& next) {
    if (!matches(next.probe)) return;
    if (best == nullptr || best->probe.has_subclass(next.probe.throw_pointer)) best = &next;
  });
  return best;
}

template <class Matches>
Code FindStandard(Matches matches) {
  for (const ClassCategory& standard : kStandardClasses) {
    if (matches(standard.probe)) return standard.code;
  }
  return Code::kUnknown;
}

}  // namespace

void RegisterCategory(const ClassCategory& category) noexcept { registered.Add(category); }
void UnregisterCategory(const ClassCategory& category) noexcept { registered.Remove(category); }

const ClassCategory* FindCategory(const std::exception& exception) noexcept {
  return FindRegistered([&](const ClassProbe& probe) { return probe.has_instance(exception); });
}

Code NaturalCode(const std::exception& exception) noexcept {
  try {
    if (const ClassCategory* const category = FindCategory(exception)) {
      if (category->ask == nullptr) return category->code;
      if (const Code code = KnownCode(category->ask(*category, exception)); code != Code::kUnknown)
        return code;
    }
  } catch (...) {  // The user's function has no answer.
  }
  return FindStandard([&](const ClassProbe& probe) { return probe.has_instance(exception); });
}

Code StandardCodeOf(ThrowPointer of) noexcept {
  return FindStandard([&](const ClassProbe& probe) { return probe.has_subclass(of); });
}

Code RegisteredCodeOf(ThrowPointer of, Code otherwise) noexcept {
  const ClassCategory* const category =
      FindRegistered([&](const ClassProbe& probe) { return probe.has_subclass(of); });
  return category != nullptr && category->ask == nullptr ? category->code : otherwise;
}

Carrier::Carrier(const Error& carried) noexcept : error(carried) {}
Carrier::Carrier(const Carrier& other) noexcept = default;
Carrier::~Carrier() = default;

const Error* ErrorIn(const std::exception& exception) noexcept {
  if (!HasRtti(exception) && HasSameWhat(exception, Error(ErrorState{})))
    return static_cast<const Error*>(&exception);
  if (const Error* const error = As<Error>(exception)) return error;
  const Carrier* const carrier = As<Carrier>(exception);
  return carrier != nullptr ? &carrier->error : nullptr;
}

const std::type_info& TypeOf(const std::exception& exception) noexcept {
  if (HasRtti(exception)) return typeid(exception);
  if (IsBeingHandled(exception)) return CurrentExceptionType();
  return ErrorIn(exception) != nullptr ? typeid(Error) : typeid(std::exception);
}

std::string NameOfClass(const std::type_info& type) {
  constexpr std::string_view kCarrying = "enforce::internal::Carrying<";
  std::string name = DemangleType(type);
  if (!name.starts_with(kCarrying)) return name;
  name.erase(name.find_last_not_of(' ', name.size() - 2) + 1);
  return name.substr(kCarrying.size());
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
