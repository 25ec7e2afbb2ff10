// `ENFORCE_OK` for cuSPARSE.
//
//   ENFORCE_OK(cusparseCreate(&handle));
//
// A failure is caught as `CudaException`, and as its category's class.

#ifndef ENFORCE_CUDA_CUSPARSE_H_
#define ENFORCE_CUDA_CUSPARSE_H_

#include <cusparse.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ENFORCE_INTERNAL_IF_LINKED(CusparseName, cusparseGetErrorName);
ENFORCE_INTERNAL_IF_LINKED(CusparseText, cusparseGetErrorString);

}  // namespace internal

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<cusparseStatus_t>
    : internal::TableTraits<cusparseStatus_t, internal::CusparseCodes> {
  static void Describe(cusparseStatus_t status, StatusReport& report) {
    TableTraits::Describe(status, report, [](int code) {
      return internal::VendorWords{internal::TextOf(internal::CusparseName, code),
                                   internal::TextOf(internal::CusparseText, code)};
    });
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_CUSPARSE_H_
