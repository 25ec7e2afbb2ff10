// `ENFORCE_OK` for NCCL.
//
//   ENFORCE_OK(ncclCommInitRank(&comm, count, id, rank));
//
// A failure is caught as `CudaException`, and as its category's class. `ncclInProgress` is not
// success, and throws `UnavailableError`.

#ifndef ENFORCE_CUDA_NCCL_H_
#define ENFORCE_CUDA_NCCL_H_

#include <nccl.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ENFORCE_INTERNAL_IF_LINKED(NcclText, ncclGetErrorString);

}  // namespace internal

template <>
struct ENFORCE_INTERNAL_HIDDEN
    StatusTraits<ncclResult_t> : internal::TableTraits<ncclResult_t, internal::NcclCodes> {
  static void Describe(ncclResult_t status, StatusReport& report) {
    TableTraits::Describe(status, report, [](int code) {
      return internal::VendorWords{nullptr, internal::TextOf(internal::NcclText, code)};
    });
    if (status == ncclInProgress) return;
    report.AddDetail(ncclGetLastError(nullptr), "NCCL's last warning, which may be older: ");
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_NCCL_H_
