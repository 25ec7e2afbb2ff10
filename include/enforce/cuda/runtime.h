// `ENFORCE_OK` for the CUDA runtime. It never synchronises a device.
//
//   ENFORCE_OK(cudaMalloc(&buffer, bytes), "allocating %d bytes", bytes);

#ifndef ENFORCE_CUDA_RUNTIME_H_
#define ENFORCE_CUDA_RUNTIME_H_

#include <cuda_runtime_api.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"
#include "enforce/internal/vendor/cuda_types.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<cudaError_t> {
  static bool IsOk(cudaError_t status) { return status == cudaSuccess; }
  static void Describe(cudaError_t status, StatusReport& report) {
    // The failure is handled now. If it stayed, the next launch would be blamed for it.
    if (cudaPeekAtLastError() == status) cudaGetLastError();
    internal::DescribeCuda(internal::CudaRuntimeCodes(), status, report, [](int code) {
      return internal::VendorWords{internal::TextOf(cudaGetErrorName, code),
                                   internal::TextOf(cudaGetErrorString, code)};
    });
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_RUNTIME_H_
