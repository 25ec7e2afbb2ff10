// ONNX Runtime's errors as `OrtException`, and ours as its statuses.
//
//   ENFORCE_OK(api->CreateSession(env, path, options, &session));  // Releases the OrtStatus*.
//
//   try {
//     session.Run(...);
//   } catch (const Ort::Exception& e) {
//     ENFORCE_OK(e, "running %s", name);  // An exception is a status that is never OK.
//   }

#ifndef ENFORCE_ONNXRUNTIME_H_
#define ENFORCE_ONNXRUNTIME_H_

#include <onnxruntime_cxx_api.h>

#include <exception>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/vendor/code_tables.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

ENFORCE_INTERNAL_IF_LINKED(LinkedOrtApiBase, OrtGetApiBase);

// A custom operator links no ONNX Runtime, and is given its API. Otherwise version 1 has all that
// statuses need, and a library older than the header has it too.
ENFORCE_INTERNAL_HIDDEN inline const OrtApi& OrtStatusApi() {
  decltype(OrtGetApiBase)* const get_base = LinkedOrtApiBase;
  return get_base != nullptr ? *get_base()->GetApi(1) : Ort::GetApi();
}

ENFORCE_INTERNAL_HIDDEN inline void DescribeOrt(const OrtStatus* status, StatusReport& report) {
  DescribeCode(OrtCodes(), OrtStatusApi().GetErrorCode(status), report);
  report.AddDetail(OrtStatusApi().GetErrorMessage(status));
}

ENFORCE_INTERNAL_EXPORT int OrtCodeOf(const std::exception& exception) noexcept;

}  // namespace internal

// For a custom operator to return. The status has the exception's `what()` and the nearest code,
// and belongs to the caller.
[[nodiscard]] ENFORCE_INTERNAL_HIDDEN inline OrtStatus* ToOrtStatus(
    const std::exception& exception) noexcept {
  const auto* const theirs = internal::As<Ort::Exception>(exception);
  const int code = theirs != nullptr ? theirs->GetOrtErrorCode() : internal::OrtCodeOf(exception);
  return internal::OrtStatusApi().CreateStatus(static_cast<OrtErrorCode>(code), exception.what());
}

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<OrtStatus*> {
  static bool IsOk(const OrtStatus* status) { return status == nullptr; }
  static void Describe(OrtStatus* status, StatusReport& report) {
    internal::DescribeOrt(status, report);
    internal::OrtStatusApi().ReleaseStatus(status);
  }
  static OrtStatus* From(const Error& error) noexcept { return ToOrtStatus(error); }
};

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<Ort::Status> {
  static bool IsOk(const Ort::Status& status) { return status.IsOK(); }
  static void Describe(const Ort::Status& status, StatusReport& report) {
    internal::DescribeOrt(status, report);
  }
  static Ort::Status From(const Error& error) noexcept { return Ort::Status(ToOrtStatus(error)); }
};

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<Ort::Exception> {
  static bool IsOk(const Ort::Exception& /*exception*/) { return false; }
  static void Describe(const Ort::Exception& exception, StatusReport& report) {
    internal::DescribeCode(internal::OrtCodes(), exception.GetOrtErrorCode(), report);
    report.AddDetail(exception.what());
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_ONNXRUNTIME_H_
