#ifndef ENFORCE_SRC_BOUNDARY_JSON_WRITER_H_
#define ENFORCE_SRC_BOUNDARY_JSON_WRITER_H_

#include <exception>
#include <string>

#include "enforce/json.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::json {

struct Written {
  std::string json;
  std::string what;  // Whole, but with no folders unless the JSON has them.
};

// `ToJson`, but it throws `std::bad_alloc`.
Written Write(const std::exception& exception, const JsonOptions& options);

}  // namespace internal::json
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_BOUNDARY_JSON_WRITER_H_
