// `ENFORCE_OK` for cuDNN 8 and 9.
//
//   ENFORCE_OK(cudnnCreate(&handle));
//
// A failure is caught as `CudaException`, and as its category's class.

#ifndef ENFORCE_CUDA_CUDNN_H_
#define ENFORCE_CUDA_CUDNN_H_

#include <cudnn.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ENFORCE_INTERNAL_IF_LINKED(CudnnName, cudnnGetErrorString);

}  // namespace internal

template <>
struct ENFORCE_INTERNAL_HIDDEN
    StatusTraits<cudnnStatus_t> : internal::TableTraits<cudnnStatus_t, internal::CudnnCodes> {
  static void Describe(cudnnStatus_t status, StatusReport& report) {
    TableTraits::Describe(status, report, [](int code) {
      return internal::VendorWords{internal::TextOf(internal::CudnnName, code), nullptr};
    });
#if CUDNN_MAJOR >= 9
    char text[2048] = "";
    cudnnGetLastErrorString(text, sizeof(text));
    report.AddDetail(text, "cuDNN's last message on this thread: ");
#endif
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_CUDNN_H_
