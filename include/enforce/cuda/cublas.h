// `ENFORCE_OK` for cuBLAS.
//
//   ENFORCE_OK(cublasCreate(&handle));
//
// A failure is caught as `CudaException`, and as its category's class.

#ifndef ENFORCE_CUDA_CUBLAS_H_
#define ENFORCE_CUDA_CUBLAS_H_

#include <cublas_v2.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ENFORCE_INTERNAL_IF_LINKED(CublasName, cublasGetStatusName);
ENFORCE_INTERNAL_IF_LINKED(CublasText, cublasGetStatusString);

}  // namespace internal

template <>
struct ENFORCE_INTERNAL_HIDDEN
    StatusTraits<cublasStatus_t> : internal::TableTraits<cublasStatus_t, internal::CublasCodes> {
  static void Describe(cublasStatus_t status, StatusReport& report) {
    TableTraits::Describe(status, report, [](int code) {
      return internal::VendorWords{internal::TextOf(internal::CublasName, code),
                                   internal::TextOf(internal::CublasText, code)};
    });
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_CUBLAS_H_
