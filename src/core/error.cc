#include <string>

#include "enforce/exception.h"
#include "src/core/error_data.h"
#include "src/core/fail.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

using internal::ErrorData;

const char* CodeName(Code code) noexcept {
#define ENFORCE_CODE_NAME(category, number) #category "Error",
  static constexpr const char* kNames[] = {"Error", ENFORCE_INTERNAL_CATEGORIES(ENFORCE_CODE_NAME)};
#undef ENFORCE_CODE_NAME
  return kNames[static_cast<int>(internal::KnownCode(code))];
}

// The constructors are not inlined, even across modules: their return address starts the trace.
ENFORCE_INTERNAL_NOINLINE Error::Error(std::string_view message, SourceLocation location) noexcept
    : state_(internal::MakeError(kCode, message, location, ENFORCE_INTERNAL_RETURN_ADDRESS)) {}

Error::Error(const Error& other) noexcept : std::exception(other) { *this = other; }

Error& Error::operator=(const Error& other) noexcept {  // NOLINT(*-self-assignment): counted first.
  Adopt({ErrorData::Share(other), other.code()});
  return *this;
}

Error::~Error() { Adopt({}); }

// Inlined into a subclass's constructor, GCC 16 would take the virtual base for uninitialised.
ENFORCE_INTERNAL_NOINLINE void Error::Adopt(internal::ErrorState state) noexcept {
  if (state_.data != nullptr) state_.data->Unref();
  state_ = state;
}

const char* Error::what() const noexcept {
  const ErrorData& data = ErrorData::Of(*this);
  if (data[internal::kWhat].empty()) return CodeName(code());
  const std::string* const whole =
      data.write_with_trace != nullptr
          ? data.what_with_trace.Get([&] { return data.write_with_trace(data); })
          : nullptr;
  return whole != nullptr ? whole->c_str() : data[internal::kWhat].data();
}

std::string_view Error::message() const noexcept {
  return ErrorData::Of(*this)[internal::kMessage];
}
const SourceLocation& Error::location() const noexcept { return ErrorData::Of(*this).location; }
const StackTrace& Error::trace() const noexcept { return ErrorData::Of(*this).trace; }
std::exception_ptr Error::cause() const noexcept { return ErrorData::Of(*this).cause; }
std::string_view Error::condition() const noexcept {
  return ErrorData::Of(*this)[internal::kCondition];
}
internal::Span<Operand> Error::operands() const noexcept { return ErrorData::Of(*this).operands; }
internal::Span<std::string_view> Error::notes() const noexcept {
  return ErrorData::Of(*this).notes;
}

VendorError::VendorError(internal::ErrorState adopted) noexcept { Adopt(adopted); }
// NOLINTNEXTLINE(*-copy-constructor-init, *-member-init, *-equals-default): see `Adopt`.
VendorError::VendorError(const VendorError& other) noexcept : Error() { Error::operator=(other); }
VendorError::~VendorError() = default;
std::string_view VendorError::vendor() const noexcept {
  return ErrorData::Of(*this)[internal::kVendor];
}
int VendorError::native_code() const noexcept { return ErrorData::Of(*this).native_code; }
std::string_view VendorError::native_name() const noexcept {
  return ErrorData::Of(*this)[internal::kNativeName];
}

#define ENFORCE_DEFINE_CLASS(category, number)                                                   \
  ENFORCE_INTERNAL_NOINLINE                                                                      \
  category##Error::category##Error(std::string_view message, SourceLocation location) noexcept { \
    Adopt(internal::MakeError(kCode, message, location, ENFORCE_INTERNAL_RETURN_ADDRESS));       \
  }                                                                                              \
  category##Error::category##Error(internal::ErrorState adopted) noexcept { Adopt(adopted); }    \
  category##Error::category##Error(const category##Error& other) noexcept : Error() {            \
    Error::operator=(other);                                                                     \
  }                                                                                              \
  category##Error::~category##Error() = default;
ENFORCE_INTERNAL_CATEGORIES(ENFORCE_DEFINE_CLASS)  // NOLINT(*-copy-constructor-init, *-member-init)
#undef ENFORCE_DEFINE_CLASS

ENFORCE_INTERNAL_END_NAMESPACE
