// How Paddle's macros compare, and what they call to fail. See internal/core/failure.h.

#ifndef ENFORCE_INTERNAL_PADDLE_FAILURE_H_
#define ENFORCE_INTERNAL_PADDLE_FAILURE_H_

#include <type_traits>

#include "enforce/internal/core/failure.h"
#include "enforce/internal/core/operands.h"
#include "enforce/internal/paddle/summary.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::paddle {

ENFORCE_INTERNAL_EXPORT ENFORCE_INTERNAL_THROWS void Fail(const char* site, const char* file,
                                                          const char* function,
                                                          ErrorSummary&& summary);

// For `PD_CHECK` and `PD_THROW`, whose text has no class in it.
ENFORCE_INTERNAL_EXPORT ENFORCE_INTERNAL_THROWS void FailPlainly(const char* site, const char* file,
                                                                 const char* function,
                                                                 ErrorSummary&& summary);

// For `PADDLE_FATAL`.
ENFORCE_INTERNAL_EXPORT bool IsFailing() noexcept;
[[noreturn]] ENFORCE_INTERNAL_EXPORT void Abort(Message message, const char* file,
                                                int line) noexcept;

struct Rules : Glog {
  struct ENFORCE_INTERNAL_EXPORT ScalarOperands : internal::ScalarOperands {
    ENFORCE_INTERNAL_THROWS void Fail(const char* site, const char* file, const char* function,
                                      ErrorSummary&& summary) const;
  };

  struct ENFORCE_INTERNAL_EXPORT FailedCheck : internal::FailedCheck {
    explicit FailedCheck(const ObjectOperands& operands) noexcept;
    ~FailedCheck();  // NOLINT(*-shadowing-base-method)
    ENFORCE_INTERNAL_THROWS void Fail(const char* site, const char* file, const char* function,
                                      ErrorSummary&& summary);
  };

  static constexpr bool kIsStreamed = true;

  // Paddle's `float16` is a class that claims to be arithmetic.
  template <class T, class U>
  using Converted = typename std::enable_if_t<std::is_arithmetic_v<T> && std::is_arithmetic_v<U> &&
                                                  !std::is_same_v<T, U>,
                                              std::common_type<T, U>>::type;
};

}  // namespace internal::paddle
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PADDLE_FAILURE_H_
