#include "src/boundary/json_syntax.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "enforce/enforce.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::json {
namespace {

using Json = nlohmann::json;

class Visitor final : public Json::json_sax_t {
 public:
  explicit Visitor(FunctionRef<void(const Value&)> visit) : visit_(visit) {}

  bool null() override { return Visit(Type::kNull); }
  bool boolean(bool value) override { return Visit(Type::kBoolean, value ? 1 : 0); }
  bool number_integer(number_integer_t value) override { return Visit(Type::kNumber, value); }
  bool number_unsigned(number_unsigned_t value) override { return Visit(Type::kNumber, value); }
  bool number_float(double value, const std::string& /*text*/) override {
    return Visit(Type::kNumber, value);
  }
  bool string(std::string& value) override { return Visit(Type::kString, 0, value); }
  bool binary(binary_t& /*value*/) override { return true; }  // Not in JSON.

  bool start_object(std::size_t /*size*/) override { return Open(Type::kObject); }
  bool start_array(std::size_t /*size*/) override { return Open(Type::kArray); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(std::string& value) override {
    key_ = value;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    ENFORCE_THROW(errors::InvalidArgument("malformed JSON: %.200s", error.what()));
  }

 private:
  template <class Number = int>
  bool Visit(Type type, Number number = 0, std::string_view text = {}) {
    visit_({type, depth_, key_, text, static_cast<double>(number)});
    key_.clear();
    return true;
  }

  bool Open(Type type) {
    Visit(type);
    ++depth_;
    return true;
  }

  bool Close() {
    --depth_;
    return true;
  }

  FunctionRef<void(const Value&)> visit_;
  std::size_t depth_ = 0;
  std::string key_;
};

}  // namespace

void Parse(std::string_view text, FunctionRef<void(const Value&)> visit) {
  Visitor visitor(visit);
  Json::sax_parse(text, &visitor);
}

std::string ToUtf8(std::string_view text) {
  std::string valid;
  Parse(Quote(text), [&](const Value& value) { valid = value.text; });
  return valid;
}

// Most texts need no escape but a newline's, and starting the library's writer costs more than
// copying them.
void AppendQuoted(std::string_view text, std::string& out) {
  const auto is_plain = [](unsigned char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
  };
  for (out += '"';; out += "\\n", text.remove_prefix(1)) {
    const auto plain =
        static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    out += text.substr(0, plain);
    text.remove_prefix(plain);
    if (!text.starts_with('\n')) break;
  }
  if (text.empty()) return out.push_back('"');
  out.append(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace), 1);
}

std::string Quote(std::string_view text) {
  std::string quoted;
  AppendQuoted(text, quoted);
  return quoted;
}

}  // namespace internal::json
ENFORCE_INTERNAL_END_NAMESPACE
