// `ENFORCE_OK` for cuFFT.

#ifndef ENFORCE_CUDA_CUFFT_H_
#define ENFORCE_CUDA_CUFFT_H_

#include <cufft.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

namespace enforce {

template <>
struct StatusTraits<cufftResult> : internal::TableTraits<cufftResult, internal::kCufftCodes> {};

}  // namespace enforce

#endif  // ENFORCE_CUDA_CUFFT_H_
