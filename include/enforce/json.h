// Errors as one line of JSON, for logs and for other processes. docs/boundaries.md has the format.
//
//   log << enforce::ToJson(error) << '\n';
//   std::rethrow_exception(enforce::FromJson(line));
//
// The line starts like this:
//
//   {"version":1,"category":2,"exception.type":"enforce::NotFoundError","exception.message":...

#ifndef ENFORCE_JSON_H_
#define ENFORCE_JSON_H_

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

#include "enforce/error.h"  // IWYU pragma: export
#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/function_ref.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// `FromJson` refuses more, and `ToJson` never writes more.
inline constexpr std::size_t kMaxJsonBytes = std::size_t{16} << 20;

// What `ToJson` leaves out.
struct JsonOptions {
  // Whether to write traces, and the folders of source files. They show how a program is built.
  bool internals = true;

  // An error that does not fit loses outer frames, the ends of its texts, and then notes and
  // causes, the root cause last. It keeps its class and its vendor's code, for which 512 bytes are
  // enough.
  std::size_t max_bytes = kMaxJsonBytes;

  // Prefixes of a framework's functions, source files or libraries, between commas:
  // "asio::,/usr/include/boost/". If there are any, a run of such frames or of the standard
  // library's is folded.
  std::string_view fold = {};
};

namespace internal {
ENFORCE_INTERNAL_EXPORT void WriteJson(const std::exception& exception, const JsonOptions& options,
                                       TextSink sink) noexcept;
}  // namespace internal

// Any exception and its causes, as one line. Bytes that are not UTF-8 become U+FFFD. The result is
// empty if no memory is left.
ENFORCE_INTERNAL_HIDDEN inline std::string ToJson(const std::exception& exception,
                                                  const JsonOptions& options = {}) noexcept {
  std::string json;
  internal::WriteJson(exception, options, internal::AssignTo<std::string>{json});
  return json;
}

// The error as its category's and its origin's class, with its causes. Its trace is marked as
// remote, and no local file is opened for it. Throws `InvalidArgumentError` if `json` is not such
// an error.
ENFORCE_INTERNAL_EXPORT std::exception_ptr FromJson(std::string_view json);

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_JSON_H_
