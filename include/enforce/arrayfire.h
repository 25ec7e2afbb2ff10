// ArrayFire's errors as `ArrayFireException`.
//
//   ENFORCE_OK(af_matmul(&product, a, b, AF_MAT_NONE, AF_MAT_NONE));
//
//   try {
//     product = af::matmul(a, b);
//   } catch (const af::exception& e) {
//     ENFORCE_OK(e);  // An exception is a status that is never OK.
//   }

#ifndef ENFORCE_ARRAYFIRE_H_
#define ENFORCE_ARRAYFIRE_H_

#include <af/backend.h>
#include <af/defines.h>
#include <af/device.h>
#include <af/exception.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <>
struct ENFORCE_INTERNAL_HIDDEN
    StatusTraits<af_err> : internal::TableTraits<af_err, internal::ArrayFireCodes> {
  static void Describe(af_err status, StatusReport& report) {
    TableTraits::Describe(status, report);
    // With no back end, the unified library's `af_get_last_error` can overflow the stack.
    unsigned back_ends = 0;
    if (af_get_backend_count(&back_ends) != AF_SUCCESS || back_ends == 0) return;
    char* text = nullptr;
    dim_t size = 0;
    af_get_last_error(&text, &size);
    // Success does not clear it, and some failures set none.
    report.AddDetail(text, "ArrayFire's last message on this thread: ");
    if (text != nullptr) af_free_host(text);
  }
};

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<af::exception> {
  static bool IsOk(const af::exception& /*exception*/) { return false; }
  // By value, since `err()` is not const.
  static void Describe(af::exception exception, StatusReport& report) {
    internal::DescribeCode(internal::ArrayFireCodes(), exception.err(), report);
    report.AddDetail(exception.what());
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_ARRAYFIRE_H_
