// Windows' errors, in their categories: a missing file is `NotFoundError`.
//
//   ENFORCE_WIN32(file = CreateFileW(path, ...), "opening %s", path);
//   ENFORCE_HRESULT(factory->EnumAdapters(0, &adapter));
//   ENFORCE_OK(std::error_code(RegOpenKeyExW(...), std::system_category()));
//
// The first one throws this:
//
//   NotFoundError: opening model.onnx (at load.cc:12)
//     file = CreateFileW(path, ...) failed with ERROR_FILE_NOT_FOUND (Windows error 2): The system
//     cannot find the file specified.

#ifndef ENFORCE_WINDOWS_H_
#define ENFORCE_WINDOWS_H_

#include <cstdint>
#include <type_traits>

#include "enforce/internal/core/standard.h"
#include "enforce/system.h"  // IWYU pragma: export

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

enum class Win32Status : bool { kOk, kFailed };

enum class Hresult : std::int32_t {};

template <class Result>
ENFORCE_INTERNAL_INLINE Win32Status Win32StatusOf(Result result) {
  if constexpr (std::is_pointer_v<Result>) {
    return Win32Status{PosixStatusOf(result) == PosixStatus::kFailed};
  } else {
    static_assert(
        std::is_integral_v<Result> && !std::is_same_v<Result, long>,  // NOLINT(google-runtime-int)
        "ENFORCE_WIN32 takes a BOOL, a count or a handle; a LONG is zero on success, so use "
        "ENFORCE_HRESULT or a std::error_code");
    return Win32Status{!result};
  }
}

template <class Result>
ENFORCE_INTERNAL_INLINE Hresult HresultOf(Result result) {
  static_assert(std::is_same_v<Result, long>,  // NOLINT(google-runtime-int)
                "ENFORCE_HRESULT takes an HRESULT");
  return static_cast<Hresult>(result);
}

}  // namespace internal

template <>
struct StatusTraits<internal::Win32Status> {
  static bool IsOk(internal::Win32Status status) { return status == internal::Win32Status::kOk; }
  static void Describe(internal::Win32Status /*failed*/, StatusReport& report) {
    internal::DescribeLastError(report);
  }
};

template <>
struct StatusTraits<internal::Hresult> {
  static bool IsOk(internal::Hresult result) { return result >= internal::Hresult{}; }
  static void Describe(internal::Hresult result, StatusReport& report) {
    internal::DescribeHresult(static_cast<std::uint32_t>(result), report);
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#if ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#pragma GCC system_header
#endif

// ENFORCE_WIN32(call, format, args...) fails if the call returns 0, a null pointer or
// `INVALID_HANDLE_VALUE`. It reads `GetLastError()` before the call's temporaries are destroyed and
// before the message is evaluated.
#define ENFORCE_WIN32(...) \
  ENFORCE_INTERNAL_OK_AS(Win32StatusOf, ENFORCE_INTERNAL_SITE1("S", ##__VA_ARGS__, ), __VA_ARGS__, )

// ENFORCE_HRESULT(call, format, args...) fails if `FAILED(call)` is true, so `S_FALSE` passes.
#define ENFORCE_HRESULT(...) \
  ENFORCE_INTERNAL_OK_AS(HresultOf, ENFORCE_INTERNAL_SITE1("S", ##__VA_ARGS__, ), __VA_ARGS__, )

#endif  // ENFORCE_WINDOWS_H_
