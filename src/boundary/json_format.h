// What the writer and the reader of JSON agree on. Users keep these lines, so none of it may
// change.

#ifndef ENFORCE_SRC_BOUNDARY_JSON_FORMAT_H_
#define ENFORCE_SRC_BOUNDARY_JSON_FORMAT_H_

#include <cstddef>
#include <string_view>
#include <utility>

#include "enforce/internal/core/chain.h"
#include "src/boundary/json_syntax.h"
#include "src/core/error_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::json {

inline constexpr int kFormatVersion = 1;

// Before the name of a category's class, in `exception.type`.
inline constexpr char kQualifier[] = "enforce::";

// Of causes, and of each error's notes.
inline constexpr std::size_t kMaxItems = kMaxCauses;

// Ends the `what()` of an error that was cut.
inline constexpr char kCutNotice[] = "\n  Parts of this error were left out for its size";

// The dotted keys are OpenTelemetry's. An array's elements have no key.
#define ENFORCE_JSON_FIELDS(X)                            \
  X(kError, kNoField, "", kObject)                        \
  X(kVersion, kError, "version", kNumber)                 \
  X(kCut, kError, "cut", kBoolean)                        \
  X(kCauses, kError, "causes", kArray)                    \
  X(kCause, kCauses, "", kObject)                         \
  X(kCategory, kError, "category", kNumber)               \
  X(kWhat, kError, "what", kString)                       \
  X(kType, kError, "exception.type", kString)             \
  X(kMessage, kError, "exception.message", kString)       \
  X(kStackTrace, kError, "exception.stacktrace", kString) \
  X(kFile, kError, "code.file.path", kString)             \
  X(kLine, kError, "code.line.number", kNumber)           \
  X(kFunction, kError, "code.function.name", kString)     \
  X(kBareFunction, kError, "function", kString)           \
  X(kHasNoMessage, kError, "has_no_message", kBoolean)    \
  X(kForeign, kError, "foreign", kBoolean)                \
  X(kFingerprint, kError, "fingerprint", kString)         \
  X(kCondition, kError, "condition", kString)             \
  X(kOperands, kError, "operands", kArray)                \
  X(kOperand, kOperands, "", kObject)                     \
  X(kOperandText, kOperand, "text", kString)              \
  X(kOperandValue, kOperand, "value", kString)            \
  X(kNotes, kError, "notes", kArray)                      \
  X(kNote, kNotes, "", kString)                           \
  X(kVendor, kError, "vendor", kObject)                   \
  X(kOrigin, kVendor, "origin", kString)                  \
  X(kVendorName, kVendor, "name", kString)                \
  X(kNativeCode, kVendor, "native_code", kNumber)         \
  X(kNativeName, kVendor, "native_name", kString)         \
  X(kSticky, kVendor, "sticky", kBoolean)

#define ENFORCE_JSON_NAME(name, parent, key, type) name,
enum Field { ENFORCE_JSON_FIELDS(ENFORCE_JSON_NAME) kNoField };
#undef ENFORCE_JSON_NAME

struct FieldRow {
  Field parent;
  std::string_view key;
  Type type;
};

// By `Field`.
#define ENFORCE_JSON_ROW(name, parent, key, type) {parent, key, Type::type},
inline constexpr FieldRow kFields[] = {ENFORCE_JSON_FIELDS(ENFORCE_JSON_ROW)};
#undef ENFORCE_JSON_ROW

// The fields that are one of an error's texts as it is.
inline constexpr std::pair<Field, internal::Field> kTexts[] = {
    {kCondition, internal::kCondition},
    {kOrigin, internal::kOrigin},
    {kVendorName, internal::kVendor},
    {kNativeName, internal::kNativeName}};

}  // namespace internal::json
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_BOUNDARY_JSON_FORMAT_H_
