// `ENFORCE_OK` for cuSPARSE.

#ifndef ENFORCE_CUDA_CUSPARSE_H_
#define ENFORCE_CUDA_CUSPARSE_H_

#include <cusparse.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct StatusTraits<cusparseStatus_t>
    : internal::TableTraits<cusparseStatus_t, internal::kCusparseCodes> {};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_CUSPARSE_H_
