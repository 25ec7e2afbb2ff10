// `ENFORCE_OK` for NCCL. `ncclInProgress` is not success, and throws `UnavailableError`.

#ifndef ENFORCE_CUDA_NCCL_H_
#define ENFORCE_CUDA_NCCL_H_

#include <nccl.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct StatusTraits<ncclResult_t> : internal::TableTraits<ncclResult_t, internal::kNcclCodes> {
  static void Describe(ncclResult_t status, StatusReport& report) {
    TableTraits::Describe(status, report);
    if (status == ncclInProgress) return;
    report.AddDetail(ncclGetLastError(nullptr), "NCCL's last warning, which may be older: ");
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_NCCL_H_
