// `ENFORCE_OK` for cuSOLVER.
//
//   ENFORCE_OK(cusolverDnCreate(&handle));
//
// A failure is caught as `CudaException`, and as its category's class.

#ifndef ENFORCE_CUDA_CUSOLVER_H_
#define ENFORCE_CUDA_CUSOLVER_H_

#include <cusolver_common.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<cusolverStatus_t>
    : internal::TableTraits<cusolverStatus_t, internal::CusolverCodes> {};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_CUSOLVER_H_
