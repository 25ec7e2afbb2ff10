#include "enforce/error.h"

#include <string>

#include "src/error/build.h"
#include "src/error/codes.h"
#include "src/error/error_data.h"
#include "src/error/paddle_what.h"

namespace enforce {

using internal::ErrorData;

const char* CodeName(Code code) noexcept {
  return internal::kCodeNames[static_cast<int>(internal::KnownCode(static_cast<int>(code)))];
}

// The constructors are not inlined, even across modules: their return address starts the trace.
__attribute__((noinline)) Error::Error(std::string_view message, SourceLocation location) noexcept
    : state_(internal::BuildPlainError({}, message, location, __builtin_return_address(0))) {}

Error::Error(const Error& other) noexcept : std::exception(other) { *this = other; }

Error& Error::operator=(const Error& other) noexcept {  // NOLINT(*-self-assignment): counted first.
  Adopt(ErrorData::Share(other));
  return *this;
}

Error::~Error() { Adopt({}); }

void Error::Adopt(internal::ErrorState state) noexcept {
  if (state_.data != nullptr) state_.data->Unref();
  state_ = state;
}

const char* Error::what() const noexcept {
  const ErrorData& data = ErrorData::Of(*this);
  if (data.what.empty()) return CodeName(code());
  if (data.shown_trace == internal::ShownTrace::kNo) return data.what.data();
  const std::string* const whole = data.what_with_trace.Get([&] {
    if (data.shown_trace == internal::ShownTrace::kAsPaddle)
      return internal::PaddleWhatWithTrace(data);
    return std::string(data.what) + "\n" + data.trace.ToString();
  });
  return whole != nullptr ? whole->c_str() : data.what.data();
}

std::string_view Error::message() const noexcept { return ErrorData::Of(*this).message; }
const SourceLocation& Error::location() const noexcept { return ErrorData::Of(*this).location; }
const StackTrace& Error::trace() const noexcept { return ErrorData::Of(*this).trace; }
std::exception_ptr Error::cause() const noexcept { return ErrorData::Of(*this).cause; }
std::string_view Error::condition() const noexcept { return ErrorData::Of(*this).condition; }
internal::Span<Operand> Error::operands() const noexcept { return ErrorData::Of(*this).operands; }
internal::Span<std::string_view> Error::notes() const noexcept {
  return ErrorData::Of(*this).notes;
}

void Error::Throw() const {
  internal::ThrowError(ErrorData::Share(*this));
  __builtin_unreachable();
}

std::string_view VendorError::vendor() const noexcept { return ErrorData::Of(*this).vendor; }
std::string_view VendorError::native_name() const noexcept {
  return ErrorData::Of(*this).native_name;
}

#define ENFORCE_DEFINE_CLASS(category, number)                                                   \
  __attribute__((noinline))                                                                      \
  category##Error::category##Error(std::string_view message, SourceLocation location) noexcept { \
    Adopt(internal::BuildPlainError({number}, message, location, __builtin_return_address(0)));  \
  }                                                                                              \
  category##Error::category##Error(internal::ErrorState adopted) noexcept { Adopt(adopted); }    \
  category##Error::category##Error(const category##Error& other) noexcept : Error() {            \
    Error::operator=(other);                                                                     \
  }                                                                                              \
  category##Error::~category##Error() = default;
ENFORCE_INTERNAL_CATEGORIES(ENFORCE_DEFINE_CLASS)  // NOLINT(*-copy-constructor-init, *-member-init)
#undef ENFORCE_DEFINE_CLASS

}  // namespace enforce
