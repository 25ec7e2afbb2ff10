// The writer and the reader share a file, because nlohmann-json takes seconds to compile.

#include "enforce/json.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <nlohmann/json.hpp>
#include <typeinfo>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "enforce/enforce.h"
#include "enforce/internal/boundary.h"
#include "src/boundary/json_format.h"
#include "src/boundary/natural.h"
#include "src/error/codes.h"
#include "src/error/error_data.h"
#include "src/error/site.h"
#include "src/trace/demangle.h"
#include "src/trace/trace_data.h"

namespace enforce {
namespace internal::json {
namespace {

using Json = nlohmann::json;

// ---- Writing

// How much of an error is written.
struct Budget {
  bool internals;
  std::size_t trace_bytes;
  std::size_t text_bytes = kMaxJsonBytes;
  std::size_t items = kMaxCauses;  // Of causes, notes and operands, each.
};

Json WriteError(const Error& error, std::string_view class_name, const Budget& budget) {
  const ErrorData& data = ErrorData::Of(error);
  const auto cut = [&](std::string_view text) {
    const std::string_view kept = Clip(text, budget.text_bytes);
    return std::string(kept).append(kept.size() < text.size() ? kCutMark : "");
  };
  const std::string path = data.location.file;
  const std::string file(budget.internals ? path : BaseName(path));
  std::string what(data.what);
  if (file != path) absl::StrReplaceAll({{path, file}}, &what);

  Json out = {{kType, cut(data.class_name.empty() ? class_name : data.class_name)},
              {kMessage, cut(data.message)},
              {"category", static_cast<int>(error.code())},
              {"what", cut(what)}};
  if (!file.empty())
    out.update({{kFile, cut(file)},
                {kLine, data.location.line},
                {kFunction, cut(data.location.function)}});
  if (!data.condition.empty()) out["condition"] = cut(data.condition);
  for (std::size_t i = 0; i < std::min(data.operands.size(), budget.items); ++i) {
    out["operands"].push_back(
        {{"text", cut(data.operands[i].text)}, {"value", cut(data.operands[i].value)}});
  }
  for (std::size_t i = 0; i < std::min(data.notes.size(), budget.items); ++i)
    out["notes"].push_back(cut(data.notes[i]));
  if (const Identity identity = ErrorData::IdentityOf(error); identity.origin != Origin::kOurs) {
    out["vendor"] = {{"origin", kOrigins[static_cast<int>(identity.origin)]},
                     {"name", cut(data.vendor)},
                     {"native_code", identity.native_code},
                     {"native_name", cut(data.native_name)},
                     {"sticky", identity.sticky}};
  }
  std::string trace = budget.trace_bytes != 0 ? data.trace.ToString() : "";
  trace.erase(trace.rfind('\n', budget.trace_bytes) + 1);
  if (!trace.empty()) out[kStackTrace] = std::move(trace);
  return out;
}

// An error, and the name of the class that it was thrown as.
using Link = std::pair<Error, std::string>;

Link LinkOf(const std::exception& exception) {
  Error error = AsError(exception);
  std::string name =
      IsStockClass(typeid(exception)) ? CodeName(error.code()) : DemangleType(typeid(exception));
  return {error, std::move(name)};
}

std::vector<Link> ChainOf(const std::exception& exception) {
  std::vector<Link> chain = {LinkOf(exception)};
  while (chain.size() <= kMaxCauses && chain.back().first.cause()) {
    try {
      std::rethrow_exception(chain.back().first.cause());
    } catch (const std::exception& cause) {
      chain.push_back(LinkOf(cause));
    } catch (...) {
      chain.emplace_back(AsError(std::current_exception()), "");
    }
  }
  return chain;
}

std::string Write(const std::vector<Link>& chain, const Budget& budget, bool is_cut) {
  Json out = WriteError(chain[0].first, chain[0].second, budget);
  out["version"] = kVersion;
  if (is_cut) out["cut"] = true;
  for (std::size_t i = 1; i < chain.size() && i <= budget.items; ++i) {
    out["causes"].push_back(WriteError(chain[i].first, chain[i].second, budget));
  }
  return out.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// ---- Reading

constexpr int kMaxNesting = 32;

// The parser's own callback takes quadratic time on long arrays.
void RefuseDeepNesting(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    ENFORCE_LE(depth, kMaxNesting,
               errors::InvalidArgument("the JSON is nested more than %d deep", kMaxNesting));
  }
}

const Json& Typed(const Json& value, const char* name, Json::value_t type) {
  ENFORCE(value.type() == type,
          errors::InvalidArgument("in the JSON, %s must be of type %s, not %s", name,
                                  Json(type).type_name(), value.type_name()));
  return value;
}

// Null if the field is absent or null.
const Json* Field(const Json& object, const char* name) {
  const auto field = object.find(name);
  return field == object.end() || field->is_null() ? nullptr : &*field;
}

std::string_view StringOf(const Json& value, const char* name) {
  return Typed(value, name, Json::value_t::string).get_ref<const std::string&>();
}

std::string_view String(const Json& object, const char* name) {
  const Json* const field = Field(object, name);
  return field != nullptr ? StringOf(*field, name) : "";
}

int Integer(const Json& object, const char* name) {
  const Json* const field = Field(object, name);
  if (field == nullptr) return 0;
  // Some log pipelines write every number as floating point.
  const double number = field->is_number() ? field->get<double>() : NAN;
  const bool fits = number >= INT_MIN && number <= INT_MAX && std::trunc(number) == number;
  ENFORCE(fits, errors::InvalidArgument("in the JSON, %s must be a 32-bit integer", name));
  return static_cast<int>(number);
}

Span<Json> Array(const Json& object, const char* name, std::size_t max_size) {
  const Json* const field = Field(object, name);
  if (field == nullptr) return {};
  const auto& array = Typed(*field, name, Json::value_t::array).get_ref<const Json::array_t&>();
  ENFORCE_LE(array.size(), max_size,
             errors::InvalidArgument("the JSON has more than %d %s", max_size, name));
  return {array.data(), array.size()};
}

void ReadVendor(const Json& vendor, Draft& draft, Identity& identity) {
  const auto* const origin =
      std::find(std::begin(kOrigins) + 1, std::end(kOrigins), String(vendor, "origin"));
  identity.origin =
      origin == std::end(kOrigins) ? Origin::kVendor : static_cast<Origin>(origin - kOrigins);
  identity.native_code = Integer(vendor, "native_code");
  const Json* const sticky = Field(vendor, "sticky");
  identity.sticky =
      sticky != nullptr && Typed(*sticky, "sticky", Json::value_t::boolean).get<bool>();
  if (identity.sticky) identity.code = static_cast<std::uint8_t>(Code::kFatal);
  draft.vendor = draft.text.Add(String(vendor, "name"));
  draft.native_name = draft.text.Add(String(vendor, "native_name"));
}

std::exception_ptr ReadError(const Json& in, std::exception_ptr cause) {
  const Code code = KnownCode(Integer(in, "category"));
  Identity identity = {static_cast<std::uint8_t>(code)};
  Draft draft;
  Text& text = draft.text;
  draft.SetLocation(String(in, kFile), Integer(in, kLine), String(in, kFunction));
  if (String(in, kType) != CodeName(code)) draft.class_name = text.Add(String(in, kType));
  draft.message = text.Add(String(in, kMessage));
  draft.condition = text.Add(String(in, "condition"));
  if (const Json* vendor = Field(in, "vendor"))
    ReadVendor(Typed(*vendor, "vendor", Json::value_t::object), draft, identity);
  for (const Json& operand : Array(in, "operands", kMaxOperands)) {
    Typed(operand, "an operand", Json::value_t::object);
    draft.operands.Append({text.Add(String(operand, "text")), text.Add(String(operand, "value"))});
  }
  for (const Json& note : Array(in, "notes", kMaxCauses))
    draft.notes.Append(text.Add(StringOf(note, "a note")));
  draft.StartWhat();
  String(in, "what").empty() ? text << CodeName(code) << ": " << String(in, kMessage)
                             : text << String(in, "what");
  draft.trace = TraceData::FromRemoteText(String(in, kStackTrace));
  draft.remote = true;
  draft.cause = std::move(cause);
  return ToExceptionPtr(Error(ErrorState{draft.Finish(), identity}));
}

Json Parse(std::string_view text) {
  ENFORCE_LE(text.size(), kMaxJsonBytes, errors::InvalidArgument("the JSON is larger than 16 MiB"));
  ENFORCE(text.substr(0, 2).find_first_of(std::string_view("\0\xFE", 2)) == std::string_view::npos,
          errors::InvalidArgument("the JSON must be UTF-8, not UTF-16"));
  RefuseDeepNesting(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    ENFORCE_THROW(errors::InvalidArgument("malformed JSON: %.200s", error.what()));
  }
}

std::exception_ptr Read(std::string_view text) {
  const Json in = Parse(text);
  const int version = Integer(Typed(in, "the error", Json::value_t::object), "version");
  ENFORCE_NE(version, 0,
             errors::InvalidArgument("the JSON has no version, so it is not from ToJson"));
  ENFORCE_EQ(version, kVersion,
             errors::InvalidArgument("the JSON has version %d, which this release does not know",
                                     version));
  const Span<Json> causes = Array(in, "causes", kMaxCauses);
  std::exception_ptr cause;
  for (std::size_t i = causes.size(); i-- > 0;)
    cause = ReadError(Typed(causes[i], "a cause", Json::value_t::object), cause);
  return ReadError(in, cause);
}

}  // namespace
}  // namespace internal::json

std::string ToJson(const std::exception& exception, const JsonOptions& options) {
  namespace json = internal::json;
  const std::vector<json::Link> chain = json::ChainOf(exception);
  const std::size_t max_bytes = std::min(options.max_bytes, kMaxJsonBytes);
  json::Budget budget = {options.internals, options.internals ? max_bytes : 0};
  std::string text = json::Write(chain, budget, false);
  for (budget.text_bytes = max_bytes; text.size() > max_bytes; budget.text_bytes /= 2) {
    budget.trace_bytes /= 2;
    budget.items = std::min(budget.items, budget.text_bytes / 64);
    text = json::Write(chain, budget, true);
    if (budget.text_bytes == 0) break;
  }
  return text;
}

std::exception_ptr FromJson(std::string_view json) { return internal::json::Read(json); }

}  // namespace enforce
