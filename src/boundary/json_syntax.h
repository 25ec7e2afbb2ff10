// All that enforce takes from nlohmann-json. It builds no document: destroying one allocates, and
// so ends the process if no memory is left.

#ifndef ENFORCE_SRC_BOUNDARY_JSON_SYNTAX_H_
#define ENFORCE_SRC_BOUNDARY_JSON_SYNTAX_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "enforce/internal/platform/function_ref.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::json {

enum class Type { kNull, kBoolean, kNumber, kString, kArray, kObject };

struct Value {
  Type type;
  std::size_t depth;     // How many arrays and objects it is in.
  std::string_view key;  // Empty unless it is an object's member.
  std::string_view text;
  double number;  // Of a number or a boolean.
};

// Visits each value, an array or an object before what it holds. Throws `InvalidArgumentError` if
// `text` is not JSON.
void Parse(std::string_view text, FunctionRef<void(const Value&)> visit);

// Bytes that are not UTF-8 become U+FFFD.
void AppendQuoted(std::string_view text, std::string& out);
std::string Quote(std::string_view text);
std::string ToUtf8(std::string_view text);

}  // namespace internal::json
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_BOUNDARY_JSON_SYNTAX_H_
