// The categories of the standard library's error codes, and of the operating system's.

#ifndef ENFORCE_INTERNAL_CORE_STANDARD_H_
#define ENFORCE_INTERNAL_CORE_STANDARD_H_

#include <cstdint>
#include <system_error>

#include "enforce/code.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/status.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ENFORCE_INTERNAL_EXPORT void DescribeErrorCode(const std::error_code& code,
                                               StatusReport& report) noexcept;

// These are for Windows.
void DescribeWindowsError(std::uint32_t code, StatusReport& report) noexcept;
ENFORCE_INTERNAL_EXPORT void DescribeLastError(StatusReport& report) noexcept;
ENFORCE_INTERNAL_EXPORT void DescribeHresult(std::uint32_t result, StatusReport& report) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_STANDARD_H_
