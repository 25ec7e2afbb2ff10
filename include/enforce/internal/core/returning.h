// How a check of enforce/return.h gets its failure into the function's return type. No macro can
// name that type, so each returns an object that converts to it.

#ifndef ENFORCE_INTERNAL_CORE_RETURNING_H_
#define ENFORCE_INTERNAL_CORE_RETURNING_H_

#include <type_traits>

#include "enforce/internal/core/macros.h"
#include "enforce/internal/core/status.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

template <class AnyStatus>
using IfReturnable = decltype(StatusTraits<AnyStatus>::From(std::declval<const Error&>()));

// The library makes it, and converting it frees it. A check then has nothing to destroy, and one
// call to make.
class ENFORCE_INTERNAL_EXPORT ReturnedError {
 public:
  constexpr explicit ReturnedError(ErrorState state) : state_(state) {}
  ReturnedError(const ReturnedError&) = delete;
  ReturnedError& operator=(const ReturnedError&) = delete;

  // If this does not compile, include the header for your function's type of status, such as
  // enforce/absl_status.h, or give its `StatusTraits` a `From`.
  template <class AnyStatus, class = IfReturnable<AnyStatus>>
  ENFORCE_INTERNAL_SHARED operator AnyStatus() const  // NOLINT(*-explicit-*)
      noexcept(noexcept(StatusTraits<AnyStatus>::From(std::declval<const Error&>()))) {
    return StatusTraits<AnyStatus>::From(Take());
  }

  Error Take() const noexcept;

 private:
  ErrorState state_;
};

// ---- `ENFORCE_OK_OR_RETURN` holds its status as one of these two.

// What the status has said of itself, as for `ENFORCE_OK`.
struct DescribedStatus {
  using Text = StatusMessage;

  ENFORCE_INTERNAL_INLINE bool failed() const { return details.type != nullptr; }
  ENFORCE_INTERNAL_INLINE FailedCheck Check() const { return FailedCheck(details); }

  Details details;
};

template <class Result>
using FailureOf = decltype(StatusTraits<Result>::FailureOf(std::declval<Result>()));

// The status itself, which the function may be able to return as it is.
template <class Held>
class KeptStatus {
 public:
  struct Text {};

  template <class Given>
  ENFORCE_INTERNAL_INLINE KeptStatus(Given&& status, int /*not_a_copy*/)
      : status_(static_cast<Given&&>(status)) {}
  KeptStatus(const KeptStatus&) = delete;
  KeptStatus& operator=(const KeptStatus&) = delete;

  ENFORCE_INTERNAL_INLINE bool failed() const {
    return !ENFORCE_INTERNAL_LIKELY(StatusTraits<Own>::IsOk(status_));
  }
  ENFORCE_INTERNAL_INLINE KeptStatus& Check() { return *this; }
  ENFORCE_INTERNAL_INLINE KeptStatus* Return(const char* site, const char* file,
                                             const char* function, Text /*none*/) {
    site_ = site, file_ = file, function_ = function;
    return this;
  }

  template <class AnyStatus, class = IfReturnable<AnyStatus>>
  ENFORCE_INTERNAL_ALWAYS_INLINE operator AnyStatus() {  // NOLINT(*-explicit-*)
    if constexpr (kCompiles<IfPassable, AnyStatus, decltype(Failure())>) {
      return PassOn<AnyStatus>(Failure());
    } else {
      const ReturnedError* const error =
          FailedCheck(Describe<Own>(status_))
              .Return(site_, file_, function_, HandOver<Message>{}.message);
      ENFORCE_INTERNAL_KEEP_APART(site_);
      return *error;
    }
  }

 private:
  using Own = Plain<Held>;

  template <class Result = Own>
  ENFORCE_INTERNAL_INLINE decltype(auto) Failure() {
    if constexpr (kCompiles<FailureOf, Result>) {
      return StatusTraits<Result>::FailureOf(static_cast<Result&&>(status_));
    } else {
      return static_cast<Result&&>(status_);
    }
  }

  Held status_;
  const char* site_ = nullptr;
  const char* file_ = nullptr;
  const char* function_ = nullptr;
};

// A status that is no temporary may still be part of one, so it is never held by reference. It is
// copied only if that copies no value.
template <bool kHasNoText, class Given>
ENFORCE_INTERNAL_INLINE auto HoldStatus(Given&& status) {
  using AnyStatus = Plain<Given>;
  constexpr bool kIsCheap =
      std::is_same_v<Given, AnyStatus> ||
      (std::is_copy_constructible_v<AnyStatus> && !kCompiles<FailureOf, AnyStatus>);
  if constexpr (kHasNoText && kCompiles<IfReturnable, AnyStatus> && kIsCheap) {
    return KeptStatus<AnyStatus>(static_cast<Given&&>(status), 0);
  } else {
    return DescribedStatus{CheckStatus(status)};
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#if ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#pragma GCC system_header
#endif

// The outcome; see macros.h.
#define ENFORCE_INTERNAL_RETURN(Owner, M, site, ...)               \
  do {                                                             \
    ENFORCE_INTERNAL_NO_DEBUG auto* const enforce_error =          \
        ENFORCE_INTERNAL_FAIL(Owner Return, M, site, __VA_ARGS__); \
    ENFORCE_INTERNAL_KEEP_APART(__LINE__);                         \
    return *enforce_error;                                         \
  } while (false)
#define ENFORCE_INTERNAL_RETURN_UNLESS(holds, Owner, M, site, ...)                       \
  if (ENFORCE_INTERNAL_NO_DEBUG auto *const enforce_error =                              \
          holds ? nullptr : ENFORCE_INTERNAL_FAIL(Owner Return, M, site, __VA_ARGS__)) { \
    ENFORCE_INTERNAL_KEEP_APART(__LINE__);                                               \
    return *enforce_error;                                                               \
  }

#define ENFORCE_INTERNAL_OK_OR_RETURN(site, call, ...)                                        \
  do {                                                                                        \
    if (auto enforce_held = ::enforce::internal::HoldStatus<sizeof(#__VA_ARGS__) == 1>(call); \
        enforce_held.failed()) {                                                              \
      using EnforceText = typename decltype(enforce_held)::Text;                              \
      ENFORCE_INTERNAL_RETURN(enforce_held.Check()., EnforceText, site, __VA_ARGS__);         \
    }                                                                                         \
  } while (false)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFORCE_INTERNAL_ASSIGN_OR_RETURN(result, site, target, ...)              \
  auto result = (__VA_ARGS__);                                                    \
  if (::enforce::internal::KeptStatus<decltype(result)&> enforce_held(result, 0); \
      enforce_held.failed()) {                                                    \
    return *enforce_held.Return(site, __FILE__, ENFORCE_INTERNAL_FUNCTION, {});   \
  }                                                                               \
  target = *static_cast<decltype(result)&&>(result)
// NOLINTEND(bugprone-macro-parentheses)

#endif  // ENFORCE_INTERNAL_CORE_RETURNING_H_
