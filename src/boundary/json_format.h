// What the writer and the reader of JSON agree on. Users keep these lines, so none of it may
// change.

#ifndef ENFORCE_SRC_BOUNDARY_JSON_FORMAT_H_
#define ENFORCE_SRC_BOUNDARY_JSON_FORMAT_H_

namespace enforce::internal::json {

inline constexpr int kVersion = 1;

// OpenTelemetry's names.
inline constexpr char kType[] = "exception.type";
inline constexpr char kMessage[] = "exception.message";
inline constexpr char kStackTrace[] = "exception.stacktrace";
inline constexpr char kFile[] = "code.file.path";
inline constexpr char kLine[] = "code.line.number";
inline constexpr char kFunction[] = "code.function.name";

// By `Origin`.
inline constexpr const char* kOrigins[] = {"", "other", "cuda", "onnxruntime", "arrayfire"};

}  // namespace enforce::internal::json

#endif  // ENFORCE_SRC_BOUNDARY_JSON_FORMAT_H_
