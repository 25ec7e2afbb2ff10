// The classes of CUDA's, ONNX Runtime's and ArrayFire's failures. They need none of those
// libraries.

#ifndef ENFORCE_VENDOR_EXCEPTIONS_H_
#define ENFORCE_VENDOR_EXCEPTIONS_H_

#include <string_view>

#include "enforce/exception.h"  // IWYU pragma: export
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// From the CUDA runtime, the driver or one of CUDA's libraries.
class ENFORCE_INTERNAL_EXPORT_THROWN CudaException : public VendorError {
 public:
  using VendorError::VendorError;

  // `code` is a `cudaError_t`, or a negated `CUresult`.
  explicit CudaException(int code, SourceLocation location = SourceLocation::Current()) noexcept;
  CudaException(const CudaException& other) noexcept = default;
  CudaException& operator=(const CudaException& other) noexcept = default;
  ~CudaException() override;

  // Whether the context is lost, so that the process must restart. The code is then `kFatal`.
  ENFORCE_INTERNAL_INLINE bool is_sticky() const noexcept { return code() == Code::kFatal; }
};

class ENFORCE_INTERNAL_EXPORT_THROWN OrtException : public VendorError {
 public:
  using VendorError::VendorError;

  // `code` is an `OrtErrorCode`.
  explicit OrtException(int code, std::string_view message = {},
                        SourceLocation location = SourceLocation::Current()) noexcept;
  OrtException(const OrtException& other) noexcept = default;
  OrtException& operator=(const OrtException& other) noexcept = default;
  ~OrtException() override;
};

class ENFORCE_INTERNAL_EXPORT_THROWN ArrayFireException : public VendorError {
 public:
  using VendorError::VendorError;

  // `code` is an `af_err`.
  explicit ArrayFireException(int code, std::string_view message = {},
                              SourceLocation location = SourceLocation::Current()) noexcept;
  ArrayFireException(const ArrayFireException& other) noexcept = default;
  ArrayFireException& operator=(const ArrayFireException& other) noexcept = default;
  ~ArrayFireException() override;
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_VENDOR_EXCEPTIONS_H_
