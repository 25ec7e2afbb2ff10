#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "enforce/enforce.h"
#include "enforce/json.h"
#include "src/boundary/json_format.h"
#include "src/boundary/json_syntax.h"
#include "src/core/classes.h"
#include "src/core/error_data.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::json {
namespace {

// One error's fields. What is absent is empty or 0.
struct Record {
  bool has[kNoField] = {};
  std::string texts[kNoField];
  int numbers[kNoField] = {};
  std::vector<std::array<std::string, 2>> operands;
  std::vector<std::string> notes;
};

std::string NameOf(Field field) {
  if (field == kError) return "the error";
  const FieldRow& row = kFields[field];
  return row.key.empty() ? "each of " + NameOf(row.parent) : std::string(row.key);
}

const char* NameOf(Type type) {
  constexpr const char* kNames[] = {"null", "boolean", "number", "string", "array", "object"};
  return kNames[static_cast<int>(type)];
}

// Some log pipelines write every number as floating point.
int IntegerOf(Field field, double number) {
  const bool fits = number >= INT_MIN && number <= INT_MAX && std::trunc(number) == number;
  ENFORCE(fits, errors::InvalidArgument("in the JSON, %s must be a 32-bit integer", NameOf(field)));
  return static_cast<int>(number);
}

void RefuseMore(std::size_t count, std::size_t limit, Field array) {
  ENFORCE_LT(count, limit,
             errors::InvalidArgument("the JSON has more than %d %s", limit, NameOf(array)));
}

// Whether `key` is how `dotted` starts, up to a dot or to its end. A dot may have become `_`.
bool Starts(std::string_view key, std::string_view dotted) {
  const auto same = [](char c, char wanted) { return c == wanted || (c == '_' && wanted == '.'); };
  return key.size() <= dotted.size() && std::equal(key.begin(), key.end(), dotted.begin(), same) &&
         (key.size() == dotted.size() || dotted[key.size()] == '.');
}

// Keeps the known fields of the values that it is shown, for the error and then for each cause.
class Collector {
 public:
  void Visit(const Value& value) {
    const bool opens = value.type == Type::kArray || value.type == Type::kObject;
    ENFORCE(!opens || value.depth < kMaxNesting,
            errors::InvalidArgument("the JSON is nested more than %d deep", kMaxNesting));
    const Level level = Identify(value);
    const Field field = level.prefix.empty() ? level.field : kNoField;
    if (opens) path_[value.depth] = level;
    if (field == kNoField || (value.type == Type::kNull && !value.key.empty())) return;
    // A log pipeline may have put one of its own there, before ours had any.
    if (field == kFingerprint && value.type != Type::kString) return;
    ENFORCE(value.type == kFields[field].type,
            errors::InvalidArgument("in the JSON, %s must be of type %s, not %s", NameOf(field),
                                    NameOf(kFields[field].type), NameOf(value.type)));
    Store(field, value,
          value.depth > 1 && path_[1].field == kCauses ? records_.back() : records_[0]);
  }

  const std::vector<Record>& records() const { return records_; }

 private:
  static constexpr std::size_t kMaxNesting = 32;

  // An array or an object that is open. Log pipelines turn a dotted key into nested objects, and
  // each of those stands for `field` with the start of that key as its `prefix`.
  struct Level {
    Field field = kNoField;
    std::string_view prefix = {};
  };

  Level Identify(const Value& value) const {
    if (value.depth == 0) return {kError};
    const Level& outer = path_[value.depth - 1];
    if (outer.field == kNoField) return {};
    const Field parent = outer.field == kCause ? kError : outer.field;
    std::string_view key = value.key;
    // Others flatten an object into such keys.
    const std::string_view vendor = kFields[kVendor].key;
    const bool is_vendors = parent == kError && outer.prefix.empty() &&
                            key.size() > vendor.size() &&
                            Starts(key.substr(0, vendor.size() + 1), "vendor.");
    if (is_vendors) key.remove_prefix(vendor.size() + 1);
    for (const FieldRow& row : kFields) {
      const auto field = static_cast<Field>(&row - kFields);
      if (row.parent != (is_vendors ? kVendor : parent) || !row.key.starts_with(outer.prefix) ||
          !Starts(key, row.key.substr(outer.prefix.size()))) {
        continue;
      }
      const std::size_t end = outer.prefix.size() + key.size();
      if (end < row.key.size()) {
        return value.type == Type::kObject ? Level{outer.field, row.key.substr(0, end + 1)}
                                           : Level{};
      }
      return outer.field == kCause && (field == kCauses || field == kVersion) ? Level{}
                                                                              : Level{field};
    }
    return {};
  }

  void Store(Field field, const Value& value, Record& record) {
    switch (field) {
      case kVersion:
        ENFORCE_EQ(IntegerOf(field, value.number), kFormatVersion,
                   errors::InvalidArgument(
                       "the JSON has version %s, which this release does not know", value.number));
        break;
      case kCause:
        RefuseMore(records_.size() - 1, kMaxItems, kCauses);
        records_.emplace_back();
        return;
      case kOperand:
        RefuseMore(record.operands.size(), kMaxOperands, kOperands);
        record.operands.emplace_back();
        break;
      case kOperandText:
      case kOperandValue:
        record.operands.back()[field == kOperandText ? 0 : 1] = value.text;
        break;
      case kNote:
        RefuseMore(record.notes.size(), kMaxItems, kNotes);
        record.notes.emplace_back(value.text);
        break;
      default:
        record.texts[field] = value.text;
        record.numbers[field] = IntegerOf(field, value.number);
    }
    record.has[field] = true;
  }

  Level path_[kMaxNesting] = {};  // The arrays and objects that are open.
  std::vector<Record> records_{1};
};

std::exception_ptr Rebuild(const Record& record, std::exception_ptr cause) {
  const auto& texts = record.texts;
  Draft draft;
  Text& text = draft.text;
  draft.native_code = record.numbers[kNativeCode];
  draft.sticky = record.numbers[kSticky] != 0;
  const Code code = draft.sticky ? Code::kFatal : static_cast<Code>(record.numbers[kCategory]);
  const char* const code_name = CodeName(code);
  // Before that field was written, only the lack of a location told.
  draft.foreign = record.has[kForeign] ? record.numbers[kForeign] != 0
                                       : !record.has[kFile] && record.has[kType];
  draft.SetLocation(texts[kFile], record.numbers[kLine],
                    texts[record.has[kBareFunction] ? kBareFunction : kFunction]);
  if (record.numbers[kHasNoMessage] == 0) draft.Set(internal::kMessage, texts[kMessage]);
  if (texts[kType] != code_name && texts[kType] != kQualifier + std::string(code_name))
    draft.Set(kClassName, texts[kType]);
  for (const auto& [field, ours] : kTexts) draft.Set(ours, texts[field]);
  if (record.has[kVendor] && texts[kOrigin].empty())
    draft.Set(internal::kOrigin, kOtherOrigin.name);
  for (const auto& operand : record.operands) {
    draft.operands.Append({text.Add(operand[0]), text.Add(operand[1])});
  }
  for (const std::string& note : record.notes) draft.notes.Append(text.Add(note));
  draft.StartWhat();
  texts[kWhat].empty() ? text << code_name << ": " << texts[kMessage] : text << texts[kWhat];
  if (record.numbers[kCut] != 0 && !texts[kWhat].contains(kCutNotice)) {
    text << kCutNotice;
  }
  if (const std::string& digits = texts[kFingerprint]; digits.size() == 16)
    std::from_chars(digits.data(), digits.data() + digits.size(), draft.stored_fingerprint, 16);
  draft.trace = TraceData::FromRemoteText(texts[kStackTrace]);
  draft.remote = true;
  draft.cause = std::move(cause);
  return ToExceptionPtr(draft.Finish(code));
}

std::exception_ptr Read(std::string_view text) {
  ENFORCE_LE(text.size(), kMaxJsonBytes, errors::InvalidArgument("the JSON is larger than 16 MiB"));
  ENFORCE(text.substr(0, 2).find_first_of(std::string_view("\0\xFE", 2)) == std::string_view::npos,
          errors::InvalidArgument("the JSON must be UTF-8, not UTF-16"));
  Collector collector;
  Parse(text, [&](const Value& value) { collector.Visit(value); });
  const std::vector<Record>& records = collector.records();
  for (const Field field : {kVersion, kCategory}) {
    ENFORCE(records[0].has[field],
            errors::InvalidArgument("the JSON has no %s, so it is not from ToJson", NameOf(field)));
  }
  std::exception_ptr error;
  for (auto record = records.rbegin(); record != records.rend(); ++record) {
    error = Rebuild(*record, std::move(error));
  }
  return error;
}

}  // namespace
}  // namespace internal::json

std::exception_ptr FromJson(std::string_view json) { return internal::json::Read(json); }

ENFORCE_INTERNAL_END_NAMESPACE
