// Windows has error codes of its own, beside `errno`.

#ifndef ENFORCE_SRC_PLATFORM_SYSTEM_ERRORS_H_
#define ENFORCE_SRC_PLATFORM_SYSTEM_ERRORS_H_

#include <cerrno>
#include <cstdint>
#include <string>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

#ifdef _WIN32

// Whether `std::system_category()` has those codes, and not `errno`'s.
inline constexpr bool kHasWindowsErrors = true;

inline constexpr int kQuotaErrno = -1;  // There is none.

std::uint32_t GetWindowsError() noexcept;
void SetWindowsError(std::uint32_t code) noexcept;

// Of a code or an `HRESULT`, in UTF-8. Empty if the system has none.
std::string WindowsMessage(std::uint32_t code);

#else

inline constexpr bool kHasWindowsErrors = false;
inline constexpr int kQuotaErrno = EDQUOT;
inline std::uint32_t GetWindowsError() noexcept { return 0; }
inline void SetWindowsError(std::uint32_t /*code*/) noexcept {}
inline std::string WindowsMessage(std::uint32_t /*code*/) { return {}; }

#endif

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_SYSTEM_ERRORS_H_
