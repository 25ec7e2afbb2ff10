#include "src/boundary/json_writer.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <new>
#include <string_view>
#include <typeinfo>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "enforce/internal/boundary/any_exception.h"
#include "src/boundary/json_format.h"
#include "src/boundary/json_syntax.h"
#include "src/core/classes.h"
#include "src/core/error_data.h"
#include "src/core/fingerprint.h"
#include "src/core/other_classes.h"
#include "src/core/site.h"
#include "src/trace/frame_text.h"
#include "src/trace/libraries.h"
#include "src/trace/symbols/demangle.h"
#include "src/trace/symbols/symbolizer.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::json {
namespace {

// An error or one of its causes.
struct Entry {
  explicit Entry(const Link& link)
      : error(AsError(link)), class_name(ErrorData::Of(error)[kClassName]) {
    if (!class_name.empty()) return;
    class_name = IsStockClass(error, *link.type) ? absl::StrCat(kQualifier, CodeName(error.code()))
                                                 : NameOfClass(*link.type);
  }

  Error error;
  std::string class_name;
  std::string trace;
  std::string qualified_function;  // Empty if the trace does not have it.
};

// For a log's reader, in place of a message: what the check found.
std::string_view Summary(const Error& error) {
  const std::string_view what = WithoutClassName(error);
  return what.substr(0, what.find("\n  While "));
}

// A check records only its function's own name, which costs fewer bytes.
std::string QualifiedFunction(const Error& error) {
  const TraceData* const trace = TraceData::Of(error.trace());
  std::string name;
  if (trace == nullptr || trace->size() == 0) return name;
  VisitFrames(*trace, 0, 1, [&](std::size_t /*index*/, const Frame& frame) {
    if (name.empty()) name = QualifiedPart(frame.function, error.location().function);
  });
  return name;
}

// How much is written of each trace and each text, and how many causes and notes.
struct Budget {
  std::size_t trace_bytes = kMaxJsonBytes;
  std::size_t text_bytes = kMaxJsonBytes;
  std::size_t items = kMaxItems;
};

// What an error gives up until it fits, and in which order. Each step goes no lower than its floor.
constexpr std::pair<std::size_t Budget::*, std::size_t> kCuts[] = {
    {&Budget::trace_bytes, 512}, {&Budget::text_bytes, 512}, {&Budget::trace_bytes, 0},
    {&Budget::items, 1},         {&Budget::text_bytes, 64},  {&Budget::items, 0},
    {&Budget::text_bytes, 0}};

class Writer {
 public:
  Writer(const std::exception& exception, const JsonOptions& options)
      : max_bytes_(std::min(options.max_bytes, kMaxJsonBytes)) {
    VisitChain(exception, [&](const Link& link) {
      chain_.emplace_back(link);
      return true;
    });
    for (Entry& link : chain_) {
      const std::string_view path = link.error.location().file;
      if (options.internals) {
        link.trace = TextOf(link.error.trace(), options.fold);
        link.qualified_function = QualifiedFunction(link.error);
      } else if (BaseName(path).size() < path.size()) {
        places_.emplace(Place(path), Place(BaseName(path)));
      }
    }
  }

  Written Write() && {
    if (!Fits(/*is_cut=*/static_cast<bool>(chain_.back().error.cause()))) Shrink();
    return {std::move(out_), WithoutFolders(ExtrasOf(chain_[0].error).what)};
  }

 private:
  static std::string Place(std::string_view file) { return "(at " + std::string(file) + ":"; }

  void Shrink() {
    for (const auto& [member, floor] : kCuts) {
      std::size_t& limit = budget_.*member;
      std::size_t high = std::min(limit, max_bytes_);
      std::size_t low = limit = std::min(floor, high);
      if (!Fits(true)) continue;
      while (high - low > high / 32) {  // Each try writes it all, so near is enough.
        limit = high - (high - low) / 2;
        Fits(true) ? low = limit : high = limit - 1;
      }
      limit = low;
      Fits(true);
      return;
    }
  }

  // Writes the chain, or stops once it is too long. The last cause to be left out is the root.
  bool Fits(bool is_cut) {
    out_.reserve(512);
    out_ = "{";
    Number(kVersion, kFormatVersion);
    if (is_cut) Key(kCut) += "true";
    WriteLink(chain_[0]);
    if (const std::size_t causes = std::min(chain_.size() - 1, budget_.items)) {
      Key(kCauses) += '[';
      for (std::size_t i = 1; i <= causes && out_.size() <= max_bytes_; ++i) {
        Key(kCause) += '{';
        WriteLink(i == causes ? chain_.back() : chain_[i]);
        out_ += '}';
      }
      out_ += ']';
    }
    out_ += '}';
    return out_.size() <= max_bytes_;
  }

  void WriteLink(const Entry& link) {
    const ErrorData& data = ErrorData::Of(link.error);
    Number(kCategory, static_cast<int>(link.error.code()));
    String(kType, link.class_name);
    const bool has_message = !data[internal::kMessage].empty();
    String(kMessage, has_message ? data[internal::kMessage] : Summary(link.error));
    if (!has_message) Key(kHasNoMessage) += "true";
    if (data.foreign || *data.location.file == '\0')
      Key(kForeign) += data.foreign ? "true" : "false";
    String(kWhat, data[internal::kWhat]);
    if (*data.location.file != '\0') {
      String(kFile, places_.empty() ? data.location.file : BaseName(data.location.file));
      Number(kLine, data.location.line);
      const bool is_qualified = !link.qualified_function.empty();
      if (is_qualified) String(kFunction, link.qualified_function);
      String(is_qualified ? kBareFunction : kFunction, data.location.function);
    }
    // What is left for a peer has nothing to make one of.
    if (budget_.text_bytes != 0 && (data.foreign || *data.location.file != '\0' ||
                                    data.wording != 0 || data.stored_fingerprint != 0))
      absl::StrAppend(&Key(kFingerprint), "\"", absl::Hex(FingerprintOf(data), absl::kZeroPad16),
                      "\"");
    if (!data[internal::kCondition].empty()) String(kCondition, data[internal::kCondition]);
    Array(kOperands, data.operands, budget_.items != 0 ? kMaxOperands : 0, [&](Operand operand) {
      Key(kOperand) += '{';
      String(kOperandText, operand.text);
      String(kOperandValue, operand.value);
      out_ += '}';
    });
    Array(kNotes, data.notes, budget_.items, [&](std::string_view note) { String(kNote, note); });
    WriteVendor(data);
    WriteTrace(link.trace);
  }

  void WriteVendor(const ErrorData& data) {
    if (data[internal::kOrigin].empty()) return;
    Key(kVendor) += '{';
    AppendQuoted(data[internal::kOrigin], Key(kOrigin));
    String(kVendorName, data[internal::kVendor]);
    Number(kNativeCode, data.native_code);
    String(kNativeName, data[internal::kNativeName]);
    Key(kSticky) += data.sticky ? "true}" : "false}";
  }

  void WriteTrace(std::string_view trace) {
    const std::string_view room = trace.substr(0, budget_.trace_bytes);
    std::string kept(room.substr(0, room.rfind('\n') + 1));
    if (kept.empty()) return;
    if (kept.size() < trace.size()) {
      absl::StrAppend(&kept, kCutRemark, std::count(kept.begin(), kept.end(), '\n'), " frames)\n");
    }
    AppendQuoted(kept, Key(kStackTrace));
  }

  // One error's text may quote another's place.
  bool MayHaveFolders(std::string_view text) const {
    return !places_.empty() && text.contains("(at ");
  }

  std::string WithoutFolders(std::string_view text) const {
    return MayHaveFolders(text) ? absl::StrReplaceAll({text.data(), text.size()}, places_)
                                : std::string(text);
  }

  std::string& Key(Field field) {
    if (out_.back() != '{' && out_.back() != '[') out_ += ',';
    if (!kFields[field].key.empty()) ((out_ += '"') += kFields[field].key) += "\":";
    return out_;
  }

  void Number(Field field, int number) { absl::StrAppend(&Key(field), number); }

  void String(Field field, std::string_view whole) {
    if (whole.size() <= budget_.text_bytes && !MayHaveFolders(whole))
      return AppendQuoted(whole, Key(field));
    std::string text = WithoutFolders(whole);
    if (const std::size_t kept = Clip(text, budget_.text_bytes).size(); kept < text.size()) {
      text.replace(kept, std::string::npos, kCutMark);
    }
    AppendQuoted(text, Key(field));
  }

  template <class Item, class WriteItem>
  void Array(Field field, Span<Item> items, std::size_t limit, WriteItem write) {
    if (items.empty() || limit == 0) return;
    Key(field) += '[';
    std::for_each_n(items.begin(), std::min(items.size(), limit), write);
    out_ += ']';
  }

  std::vector<Entry> chain_;
  std::map<std::string, std::string> places_;  // Those with folders to withhold, and without.
  std::size_t max_bytes_;
  Budget budget_;
  std::string out_;
};

}  // namespace

Written Write(const std::exception& exception, const JsonOptions& options) {
  return Writer(exception, options).Write();
}

}  // namespace internal::json

void internal::WriteJson(const std::exception& exception, const JsonOptions& options,
                         TextSink sink) noexcept {
  try {
    sink(json::Write(exception, options).json);
  } catch (const std::bad_alloc&) {
  }
}

ENFORCE_INTERNAL_END_NAMESPACE
