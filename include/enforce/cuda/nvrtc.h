// `ENFORCE_OK` for NVRTC.
//
//   ENFORCE_OK(enforce::WithLog(nvrtcCompileProgram(program, 0, nullptr), program));

#ifndef ENFORCE_CUDA_NVRTC_H_
#define ENFORCE_CUDA_NVRTC_H_

#include <nvrtc.h>

#include <cstddef>
#include <string>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ENFORCE_INTERNAL_IF_LINKED(NvrtcName, nvrtcGetErrorString);

}  // namespace internal

template <>
struct ENFORCE_INTERNAL_HIDDEN
    StatusTraits<nvrtcResult> : internal::TableTraits<nvrtcResult, internal::NvrtcCodes> {
  static void Describe(nvrtcResult status, StatusReport& report) {
    TableTraits::Describe(status, report, [](int code) {
      return internal::VendorWords{internal::TextOf(internal::NvrtcName, code), nullptr};
    });
  }
};

// A result whose error shows the program's compile log too.
struct WithLog {
  // `call` is the result of compiling `compiled`.
  WithLog(nvrtcResult call, nvrtcProgram compiled) : result(call), program(compiled) {}

  // What it was given.
  nvrtcResult result;
  nvrtcProgram program;
};

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<WithLog> {
  static bool IsOk(const WithLog& status) { return status.result == NVRTC_SUCCESS; }
  static void Describe(const WithLog& status, StatusReport& report) {
    StatusTraits<nvrtcResult>::Describe(status.result, report);
    std::size_t size = 0;
    if (nvrtcGetProgramLogSize(status.program, &size) != NVRTC_SUCCESS) return;
    std::string log(size, '\0');
    if (nvrtcGetProgramLog(status.program, log.data()) == NVRTC_SUCCESS)
      report.AddDetail(log.c_str());
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_CUDA_NVRTC_H_
