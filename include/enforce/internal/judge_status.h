// Judges the status of `ENFORCE_OK` and `ENFORCE_OK_OR_LOG`.

#ifndef ENFORCE_INTERNAL_JUDGE_STATUS_H_
#define ENFORCE_INTERNAL_JUDGE_STATUS_H_

#include <type_traits>

#include "enforce/error.h"
#include "enforce/internal/attributes.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/message.h"
#include "enforce/internal/verdict.h"
#include "enforce/status.h"

namespace enforce::internal {

struct Description {
  Evidence* evidence;
  Identity identity;
};

ENFORCE_INTERNAL_EXPORT Description DescribeStatus(void (*describe)(const void*, StatusReport&),
                                                   const void* status) noexcept;

// Hands the error to the logger.
ENFORCE_INTERNAL_EXPORT void LogError(ErrorState error) noexcept;

template <class Status>
ENFORCE_INTERNAL_COLD Description
Describe(std::conditional_t<std::is_scalar_v<Status>, Status, const Status&> status) noexcept {
  return DescribeStatus(
      [](const void* erased, StatusReport& report) {
        StatusTraits<Status>::Describe(*static_cast<const Status*>(erased), report);
      },
      __builtin_addressof(status));
}

template <class Status>
ENFORCE_INTERNAL_INLINE Verdict<Evidence*, Identity> JudgeStatus(const Status& status) {
  if (__builtin_expect(StatusTraits<Status>::IsOk(status), true)) return {};
  const Description description = Describe<Status>(status);
  return {true, description.evidence, description.identity};
}

// The value of a `StatusOr`: a reference into a variable, or moved out of a temporary.
template <class Result>
ENFORCE_INTERNAL_INLINE decltype(auto) Unwrap(Result&& result, const char* site, const char* file,
                                              const char* function) {
  if (auto verdict = JudgeStatus(result); verdict.failed)
    verdict.Raise(site, file, function, Message{});
  if constexpr (std::is_lvalue_reference_v<Result>) {
    return *result;
  } else {
    return typename Result::value_type(*static_cast<Result&&>(result));
  }
}

struct LogKind : DefaultKind {
  ENFORCE_INTERNAL_INLINE static void Classify(Failure& failure) { failure.logged = true; }
  ENFORCE_INTERNAL_INLINE static void Throw(ErrorState error) { LogError(error); }
};

ENFORCE_INTERNAL_INLINE bool LogIfFailed(Verdict<Evidence*, Identity> verdict, const char* site,
                                         const char* file, const char* function) noexcept {
  if (verdict.failed) Fail<Check::kNone>(site, file, function, verdict.lhs, verdict.rhs, LogKind());
  return !verdict.failed;
}

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_JUDGE_STATUS_H_
