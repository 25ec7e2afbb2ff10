// Checks that return their error, for code that uses a status or has no exceptions.
//
//   absl::Status Infer(const Tensor& x, int batch) {
//     ENFORCE_OR_RETURN(x.is_dense(), errors::Unimplemented("sparse input"));
//     ENFORCE_EQ_OR_RETURN(x.dim(0), batch);
//     ENFORCE_ASSIGN_OR_RETURN(auto kernel, FindKernel(x.dtype()));
//     ENFORCE_OK_OR_RETURN(kernel.Run(x));
//     return absl::OkStatus();
//   }
//
// Each has the verdict and the error of its twin in enforce/enforce.h. The function may return a
// `std::expected<T, enforce::Error>`, or the status of enforce/absl_status.h, c_api.h, grpc.h or
// onnxruntime.h. enforce/status.h shows how to add another.

#ifndef ENFORCE_RETURN_H_
#define ENFORCE_RETURN_H_

#if __cplusplus > 202002L && __has_include(<expected>)
#include <expected>
#endif

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/core/returning.h"

#ifdef ABSL_STATUS_STATUS_H_
#include "enforce/absl_status.h"
#endif

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// An error is a status that is never OK. `ENFORCE_OK` throws it with the class that it was made
// for.
template <>
struct ENFORCE_INTERNAL_EXPORT StatusTraits<Error> {
  static bool IsOk(const Error& /*error*/) { return false; }
  static void Describe(const Error& error, StatusReport& report);
  static Error From(const Error& error) noexcept { return error; }
};

#ifdef __cpp_lib_expected

// `E` is an `Error`, or any other status.
template <class T, class E>
struct StatusTraits<std::expected<T, E>> {
  static bool IsOk(const std::expected<T, E>& result) { return result.has_value(); }
  static void Describe(const std::expected<T, E>& result, StatusReport& report) {
    StatusTraits<E>::Describe(result.error(), report);
  }
  static E&& FailureOf(std::expected<T, E>&& result) { return std::move(result).error(); }

  template <class Failure, class = internal::IfPassable<E, Failure>>
  static std::expected<T, E> From(Failure&& failure) noexcept(internal::kPassesSafely<E, Failure>) {
    return std::expected<T, E>(std::unexpect, internal::PassOn<E>(std::forward<Failure>(failure)));
  }
};

#endif

ENFORCE_INTERNAL_END_NAMESPACE

#if ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#pragma GCC system_header
#endif

// ENFORCE_OR_RETURN(condition, MSG) is the twin of `ENFORCE`.
#define ENFORCE_OR_RETURN(...)                        \
  ENFORCE_INTERNAL_CONDITION(ENFORCE_INTERNAL_RETURN, \
                             ENFORCE_INTERNAL_SITE1("?", ##__VA_ARGS__, ), __VA_ARGS__, )

// ENFORCE_EQ_OR_RETURN(a, b, MSG) to `_GE_OR_RETURN` are the twins of the comparisons.
#define ENFORCE_EQ_OR_RETURN(...)                      \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_RETURN, ==, \
                          ENFORCE_INTERNAL_SITE2("=", ##__VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_NE_OR_RETURN(...)                      \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_RETURN, !=, \
                          ENFORCE_INTERNAL_SITE2("!", ##__VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_LT_OR_RETURN(...)                     \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_RETURN, <, \
                          ENFORCE_INTERNAL_SITE2("<", ##__VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_LE_OR_RETURN(...)                      \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_RETURN, <=, \
                          ENFORCE_INTERNAL_SITE2("[", ##__VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_GT_OR_RETURN(...)                     \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_RETURN, >, \
                          ENFORCE_INTERNAL_SITE2(">", ##__VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_GE_OR_RETURN(...)                      \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_RETURN, >=, \
                          ENFORCE_INTERNAL_SITE2("]", ##__VA_ARGS__, ), __VA_ARGS__, )

// ENFORCE_NEAR_OR_RETURN(a, b, tolerance, MSG) is the twin of `ENFORCE_NEAR`.
#define ENFORCE_NEAR_OR_RETURN(...)                                                            \
  ENFORCE_INTERNAL_NEAR(ENFORCE_INTERNAL_RETURN, ENFORCE_INTERNAL_SITE3("~", ##__VA_ARGS__, ), \
                        __VA_ARGS__, )

// ENFORCE_NOT_NULL_OR_RETURN(pointer, MSG) is the twin of `ENFORCE_NOT_NULL`.
#define ENFORCE_NOT_NULL_OR_RETURN(...)                                                            \
  ENFORCE_INTERNAL_NOT_NULL(ENFORCE_INTERNAL_RETURN, ENFORCE_INTERNAL_SITE1("*", ##__VA_ARGS__, ), \
                            __VA_ARGS__, )

// ENFORCE_INDEX_OR_RETURN(i, size, MSG) is the twin of `ENFORCE_INDEX`.
#define ENFORCE_INDEX_OR_RETURN(...)                                                            \
  ENFORCE_INTERNAL_INDEX(ENFORCE_INTERNAL_RETURN, ENFORCE_INTERNAL_SITE2("I", ##__VA_ARGS__, ), \
                         __VA_ARGS__, )

// ENFORCE_RETURN(MSG) always returns an error. It is the twin of `ENFORCE_THROW`.
#define ENFORCE_RETURN(...)                                                                      \
  ENFORCE_INTERNAL_RETURN(::enforce::internal::, ::enforce::Message, ENFORCE_INTERNAL_SITE("T"), \
                          __VA_ARGS__)

// ENFORCE_OK_OR_RETURN(call, format, args...) takes any status that `ENFORCE_OK` does. With no
// text, a failure of the function's own type is passed on as it is, for the cost of a move.
#define ENFORCE_OK_OR_RETURN(...) \
  ENFORCE_INTERNAL_OK_OR_RETURN(ENFORCE_INTERNAL_SITE1("S", ##__VA_ARGS__, ), __VA_ARGS__, )

// ENFORCE_ASSIGN_OR_RETURN(target, call) assigns the value of a `StatusOr` or an `expected`, or
// passes its failure on. It is several statements, so that `target` can be a declaration.
//
//   ENFORCE_ASSIGN_OR_RETURN(const Model model, LoadModel(path));
#define ENFORCE_ASSIGN_OR_RETURN(target, ...) \
  ENFORCE_INTERNAL_ASSIGN_OR_RETURN(          \
      ENFORCE_INTERNAL_UNIQUE_NAME,           \
      ENFORCE_INTERNAL_SITE("S") ENFORCE_INTERNAL_FIELD #__VA_ARGS__, target, __VA_ARGS__)

#endif  // ENFORCE_RETURN_H_
