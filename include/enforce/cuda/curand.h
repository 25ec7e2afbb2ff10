// `ENFORCE_OK` for cuRAND.
//
//   ENFORCE_OK(curandGenerateUniform(generator, out, count));
//
// A failure is caught as `CudaException`, and as its category's class.

#ifndef ENFORCE_CUDA_CURAND_H_
#define ENFORCE_CUDA_CURAND_H_

#include <curand.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct ENFORCE_INTERNAL_HIDDEN
    StatusTraits<curandStatus_t> : internal::TableTraits<curandStatus_t, internal::CurandCodes> {};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_CURAND_H_
