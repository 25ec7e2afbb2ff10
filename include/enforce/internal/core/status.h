// What `ENFORCE_OK` and its kin call.

#ifndef ENFORCE_INTERNAL_CORE_STATUS_H_
#define ENFORCE_INTERNAL_CORE_STATUS_H_

#include <type_traits>
#include <utility>

#include "enforce/internal/core/checks.h"
#include "enforce/internal/core/failure.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/function_ref.h"
#include "enforce/message.h"
#include "enforce/status.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

template <class T>
using LacksTraits = typename StatusTraits<Plain<T>>::Unspecialised;

// It does not change `errno`, which the trait and the message may both read.
ENFORCE_INTERNAL_EXPORT Details DescribeStatus(FunctionRef<void(StatusReport&)> describe) noexcept;

// Makes the error, and hands it to the logger.
ENFORCE_INTERNAL_EXPORT ENFORCE_INTERNAL_COLD void Log(const char* site, const char* file,
                                                       const char* function,
                                                       Details details) noexcept;

template <class T>
ENFORCE_INTERNAL_SHARED Details
Describe(std::conditional_t<std::is_scalar_v<T>, T, const T&> status) noexcept {
  return DescribeStatus([&](StatusReport& report) { StatusTraits<T>::Describe(status, report); });
}

template <class T>
ENFORCE_INTERNAL_INLINE Details CheckStatus(const T& status) {
  if (ENFORCE_INTERNAL_LIKELY(StatusTraits<T>::IsOk(status))) return {};
  return Failed(Describe<T>(status));
}

// The error that `ENFORCE_OK` would throw, with no place of its own.
ENFORCE_INTERNAL_EXPORT Error ErrorOfStatus(Details details) noexcept;

// For a trait that allocates. Where exceptions are off, a header cannot catch `std::bad_alloc`.
ENFORCE_INTERNAL_EXPORT void AsFarAsMemoryLasts(FunctionRef<void()> work);

// A failure becomes an `AnyStatus` as it is, or through the trait's `From`.
template <class AnyStatus, class Failure,
          std::enable_if_t<std::is_same_v<AnyStatus, Plain<Failure>>, int> = 0>
ENFORCE_INTERNAL_INLINE AnyStatus
PassOn(Failure&& failure) noexcept(std::is_nothrow_constructible_v<AnyStatus, Failure>) {
  return static_cast<Failure&&>(failure);
}
template <class AnyStatus, class Failure,
          std::enable_if_t<!std::is_same_v<AnyStatus, Plain<Failure>>, int> = 0>
ENFORCE_INTERNAL_INLINE auto PassOn(Failure&& failure) noexcept(
    noexcept(StatusTraits<AnyStatus>::From(std::declval<Failure>())))
    -> decltype(StatusTraits<AnyStatus>::From(std::declval<Failure>())) {
  return StatusTraits<AnyStatus>::From(static_cast<Failure&&>(failure));
}

template <class AnyStatus, class Failure>
using IfPassable = decltype(PassOn<AnyStatus>(std::declval<Failure>()));
template <class AnyStatus, class Failure>
inline constexpr bool kPassesSafely = noexcept(PassOn<AnyStatus>(std::declval<Failure>()));

// A message that cannot come from a factory.
struct StatusMessage : Message {
  using Message::Message;

  ENFORCE_INTERNAL_INLINE StatusMessage() noexcept {}  // NOLINT(modernize-use-equals-default)

  template <class M, std::enable_if_t<std::is_convertible_v<M, Message>, int> = 0>
  explicit StatusMessage(M&& /*message*/) {  // NOLINT(bugprone-forwarding-reference-overload)
    static_assert(sizeof(M) == 0,
                  "the status picks the class: pass a bare format, not errors::X(...)");
  }
};

// The value of a `StatusOr` or an `expected`: a reference into a variable, or moved out of a
// temporary.
template <class Result>
ENFORCE_INTERNAL_ALWAYS_INLINE decltype(auto) Unwrap(Result&& result, const char* site,
                                                     const char* file, const char* function) {
  if (const Details details = CheckStatus(result); details.type != nullptr) {
    FailedCheck(details).Fail(site, file, function, HandOver<Message>{}.message);
  }
  if constexpr (std::is_lvalue_reference_v<Result>) {
    return *result;
  } else {
    return typename Result::value_type(*static_cast<Result&&>(result));
  }
}

ENFORCE_INTERNAL_ALWAYS_INLINE bool LogIfFailed(Details details, const char* site, const char* file,
                                                const char* function) noexcept {
  if (details.type != nullptr) Log(site, file, function, details);
  return details.type == nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_STATUS_H_
