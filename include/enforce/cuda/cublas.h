// `ENFORCE_OK` for cuBLAS.

#ifndef ENFORCE_CUDA_CUBLAS_H_
#define ENFORCE_CUDA_CUBLAS_H_

#include <cublas_v2.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct StatusTraits<cublasStatus_t>
    : internal::TableTraits<cublasStatus_t, internal::kCublasCodes> {};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_CUBLAS_H_
