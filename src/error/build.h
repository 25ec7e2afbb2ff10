#ifndef ENFORCE_SRC_ERROR_BUILD_H_
#define ENFORCE_SRC_ERROR_BUILD_H_

#include <string_view>

#include "absl/functional/function_ref.h"
#include "enforce/error.h"
#include "enforce/status.h"

namespace enforce::internal {

// `BuildError` for an error that is constructed and not raised by a check.
ErrorState BuildPlainError(Identity identity, std::string_view message, SourceLocation location,
                           const void* return_address) noexcept;

// The same for a vendor's exception, which `describe` fills in as a trait would.
using DescribeFunction = absl::FunctionRef<void(StatusReport&)>;
ErrorState BuildVendorError(DescribeFunction describe, std::string_view message,
                            SourceLocation location, const void* return_address) noexcept;

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_BUILD_H_
