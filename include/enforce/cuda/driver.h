// `ENFORCE_OK` for CUDA's driver API.
//
//   ENFORCE_OK(cuModuleLoad(&module, path));
//
// A failure is caught as `CudaException`, and as its category's class.

#ifndef ENFORCE_CUDA_DRIVER_H_
#define ENFORCE_CUDA_DRIVER_H_

#include <cuda.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ENFORCE_INTERNAL_IF_LINKED(DriverName, cuGetErrorName);
ENFORCE_INTERNAL_IF_LINKED(DriverText, cuGetErrorString);

}  // namespace internal

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<CUresult> {
  static bool IsOk(CUresult status) { return status == CUDA_SUCCESS; }
  static void Describe(CUresult status, StatusReport& report) {
    internal::DescribeCuda(internal::CudaDriverCodes(), status, report, [](int code) {
      const auto ask = [&](auto* function) {
        const char* text = nullptr;
        if (function != nullptr) function(static_cast<CUresult>(code), &text);
        return text;
      };
      return internal::VendorWords{ask(internal::DriverName), ask(internal::DriverText)};
    });
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_DRIVER_H_
