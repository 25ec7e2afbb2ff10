// `ENFORCE_OK` for cuBLAS.

#ifndef ENFORCE_CUDA_CUBLAS_H_
#define ENFORCE_CUDA_CUBLAS_H_

#include <cublas_v2.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

namespace enforce {

template <>
struct StatusTraits<cublasStatus_t>
    : internal::TableTraits<cublasStatus_t, internal::kCublasCodes> {};

}  // namespace enforce

#endif  // ENFORCE_CUDA_CUBLAS_H_
