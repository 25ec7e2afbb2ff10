// `ENFORCE_OK` for cuFFT.
//
//   ENFORCE_OK(cufftPlan1d(&plan, size, CUFFT_C2C, 1));
//
// A failure is caught as `CudaException`, and as its category's class.

#ifndef ENFORCE_CUDA_CUFFT_H_
#define ENFORCE_CUDA_CUFFT_H_

#include <cufft.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct ENFORCE_INTERNAL_HIDDEN
    StatusTraits<cufftResult> : internal::TableTraits<cufftResult, internal::CufftCodes> {};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_CUFFT_H_
