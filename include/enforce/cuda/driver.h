// `ENFORCE_OK` for CUDA's driver API.

#ifndef ENFORCE_CUDA_DRIVER_H_
#define ENFORCE_CUDA_DRIVER_H_

#include <cuda.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct StatusTraits<CUresult> {
  static bool IsOk(CUresult status) { return status == CUDA_SUCCESS; }
  static void Describe(CUresult status, StatusReport& report) {
    internal::DescribeCuda(internal::kCudaDriverCodes, status, report);
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_DRIVER_H_
