// The operating system's errors, in their categories: a missing file is `NotFoundError`.
//
//   ENFORCE_POSIX(fd = open(path, O_RDONLY), "opening %s", path);
//   ENFORCE_ERRNO(posix_memalign(&memory, 64, size));  // It returns the number, and sets no errno.
//   ENFORCE_OK(error_code);
//
// The first one throws:
//
//   NotFoundError: opening a.onnx (at load.cc:8)
//     fd = open(path, O_RDONLY) failed with ENOENT (POSIX error 2): No such file or directory

#ifndef ENFORCE_SYSTEM_H_
#define ENFORCE_SYSTEM_H_

#include <cerrno>
#include <cstdint>
#include <system_error>
#include <type_traits>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/core/standard.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct StatusTraits<std::error_code> {
  static bool IsOk(const std::error_code& status) { return !status; }
  static void Describe(const std::error_code& status, StatusReport& report) {
    internal::DescribeErrorCode(status, report);
  }
};

namespace internal {

enum class PosixStatus : bool { kOk, kFailed };

enum class ErrorNumber : int {};

template <class Result>
ENFORCE_INTERNAL_INLINE ErrorNumber ErrorNumberOf(Result result) {
  static_assert(std::is_same_v<Result, int>, "ENFORCE_ERRNO takes the call's result, an int");
  return ErrorNumber{result};
}

template <class Result>
ENFORCE_INTERNAL_INLINE PosixStatus PosixStatusOf(Result result) {
  if constexpr (std::is_pointer_v<Result>) {
    return PosixStatus{result == nullptr || reinterpret_cast<std::intptr_t>(result) == -1};
  } else {
    static_assert(std::is_integral_v<Result> && std::is_signed_v<Result>,
                  "ENFORCE_POSIX takes the call's result, a signed integer or a pointer");
    return PosixStatus{result == -1};
  }
}

}  // namespace internal

template <>
struct StatusTraits<internal::PosixStatus> {
  static bool IsOk(internal::PosixStatus status) { return status == internal::PosixStatus::kOk; }
  static void Describe(internal::PosixStatus /*failed*/, StatusReport& report) {
    const int number = errno;
    StatusTraits<std::error_code>::Describe({number, std::generic_category()}, report);
  }
};

template <>
struct StatusTraits<internal::ErrorNumber> {
  static bool IsOk(internal::ErrorNumber number) { return number == internal::ErrorNumber{}; }
  static void Describe(internal::ErrorNumber number, StatusReport& report) {
    StatusTraits<std::error_code>::Describe({static_cast<int>(number), std::generic_category()},
                                            report);
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#if ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#pragma GCC system_header
#endif

#if ENFORCE_INTERNAL_HAS_COMMA_PASTE

// ENFORCE_POSIX(call, format, args...) fails if the call returns -1, a null pointer or
// `MAP_FAILED`. It reads `errno` before the call's temporaries are destroyed and before the message
// is evaluated.
#define ENFORCE_POSIX(...) \
  ENFORCE_INTERNAL_OK_AS(PosixStatusOf, ENFORCE_INTERNAL_SITE1("S", ##__VA_ARGS__, ), __VA_ARGS__, )

// ENFORCE_ERRNO(call, format, args...) is for a call that returns 0 or an error number, as
// `posix_memalign`, `posix_spawn` and the `pthread_` functions do.
#define ENFORCE_ERRNO(...) \
  ENFORCE_INTERNAL_OK_AS(ErrorNumberOf, ENFORCE_INTERNAL_SITE1("S", ##__VA_ARGS__, ), __VA_ARGS__, )

#else

#define ENFORCE_POSIX(...) \
  ENFORCE_INTERNAL_OK_AS(PosixStatusOf, ENFORCE_INTERNAL_SITE1("S", __VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_ERRNO(...) \
  ENFORCE_INTERNAL_OK_AS(ErrorNumberOf, ENFORCE_INTERNAL_SITE1("S", __VA_ARGS__, ), __VA_ARGS__, )

#endif

#endif  // ENFORCE_SYSTEM_H_
