// What a check calls that returns its error.

#include <array>
#include <exception>
#include <utility>

#include "enforce/internal/core/returning.h"
#include "src/core/fail.h"
#include "src/core/observer.h"
#include "src/core/reserve.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// For when no memory is left. Each has only its code.
template <std::size_t... kCode>
constexpr std::array<ReturnedError, kCodeCount> BareErrors(std::index_sequence<kCode...> /*all*/) {
  return {ReturnedError({nullptr, static_cast<Code>(kCode)})...};
}
constexpr auto kBareErrors = BareErrors(std::make_index_sequence<kCodeCount>());

const ReturnedError* Wrap(const Error& error) {
  const ErrorState state = {ErrorData::Share(error), error.code()};
  if (state.data != nullptr) {
    if (const auto* const returned = NewInBlock<ReturnedError>(state)) return returned;
    state.data->Unref();
  }
  return &kBareErrors[static_cast<std::size_t>(state.code)];
}

// The error that `Raise` would throw.
ENFORCE_INTERNAL_ALWAYS_INLINE Error Build(const char* site, const char* file, const char* function,
                                           Message& message, const ScalarOperands* scalars,
                                           Details* details) {
  const DetailsBody* const status = details != nullptr ? details->body : nullptr;
  if (status != nullptr && status->handling == Handling::kRethrowCause && message.text().empty()) {
    MessageBody::Close(message);
    return status->has_own_class ? StandingFor(*status->reported, status->cause)
                                 : *status->reported;
  }
  const auto [data, type] = BuildError(site, file, function, message, scalars, details,
                                       kUsualWording, ENFORCE_INTERNAL_RETURN_ADDRESS);
  Error error(ErrorState{data, type->code});
  try {  // Only a throw makes an object of the user's class.
    if (const auto throw_as = MessageBody::ClassOf(message).throw_as)
      throw_as({ErrorData::Share(error), error.code()});
  } catch (...) {
    return StandingFor(error, std::current_exception());
  }
  return error;
}

}  // namespace

Error ReturnedError::Take() const noexcept {
  const ErrorState state = state_;
  if (state.data != nullptr) DeleteBlock(this);
  return Error(state);
}

const ReturnedError* Return(const char* site, const char* file, const char* function,
                            Message&& message) noexcept {
  return Wrap(Build(site, file, function, message, nullptr, nullptr));
}

const ReturnedError* ScalarOperands::Return(const char* site, const char* file,
                                            const char* function,
                                            Message&& message) const noexcept {
  return Wrap(Build(site, file, function, message, this, nullptr));
}

const ReturnedError* FailedCheck::Return(const char* site, const char* file, const char* function,
                                         Message&& message) noexcept {
  return Wrap(Build(site, file, function, message, nullptr, &details_));
}

ENFORCE_INTERNAL_NOINLINE Error ErrorOfStatus(Details details) noexcept {
  const Unobserved unobserved;  // It is only being read.
  Message none;
  Error error = Build("S0", "", "", none, nullptr, &details);
  DeleteBlock(details.body);
  return error;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
