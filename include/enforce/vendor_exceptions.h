// The classes of CUDA's, ONNX Runtime's and ArrayFire's failures. To catch one, you need none of
// those libraries.
//
//   try {
//     model.Run(batch);
//   } catch (const enforce::CudaException& e) {
//     if (e.is_sticky()) Restart();
//     Log(e.vendor(), e.native_name());  // "CUDA runtime", "cudaErrorMemoryAllocation"
//   }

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

  // A copy shares the original's data.
  CudaException(const CudaException& other) noexcept = default;
  CudaException& operator=(const CudaException& other) noexcept = default;
  ~CudaException() override;

  // Whether the context is lost, so that the process must restart. The code is then `kFatal`.
  ENFORCE_INTERNAL_INLINE bool is_sticky() const noexcept { return code() == Code::kFatal; }
};

// From ONNX Runtime; see enforce/onnxruntime.h.
class ENFORCE_INTERNAL_EXPORT_THROWN OrtException : public VendorError {
 public:
  using VendorError::VendorError;

  // `code` is an `OrtErrorCode`.
  explicit OrtException(int code, std::string_view message = {},
                        SourceLocation location = SourceLocation::Current()) noexcept;

  // A copy shares the original's data.
  OrtException(const OrtException& other) noexcept = default;
  OrtException& operator=(const OrtException& other) noexcept = default;
  ~OrtException() override;
};

// From ArrayFire; see enforce/arrayfire.h.
class ENFORCE_INTERNAL_EXPORT_THROWN ArrayFireException : public VendorError {
 public:
  using VendorError::VendorError;

  // `code` is an `af_err`.
  explicit ArrayFireException(int code, std::string_view message = {},
                              SourceLocation location = SourceLocation::Current()) noexcept;

  // A copy shares the original's data.
  ArrayFireException(const ArrayFireException& other) noexcept = default;
  ArrayFireException& operator=(const ArrayFireException& other) noexcept = default;
  ~ArrayFireException() override;
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_VENDOR_EXCEPTIONS_H_
