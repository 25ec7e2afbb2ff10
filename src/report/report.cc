#include "enforce/report.h"

#include <cstddef>
#include <cstdlib>
#include <new>
#include <string_view>
#include <typeinfo>
#include <utility>

#include "enforce/exception.h"
#include "enforce/internal/core/chain.h"
#include "enforce/internal/platform/function_ref.h"
#include "src/core/classes.h"
#include "src/core/error_data.h"
#include "src/core/other_classes.h"
#include "src/platform/cancellation.h"
#include "src/platform/process.h"
#include "src/report/foreign_traces.h"
#include "src/report/frames.h"
#include "src/report/page.h"
#include "src/report/report.h"
#include "src/report/source.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

bool IsTallerThanAScreen(std::string_view text) {
  constexpr int kScreenLines = 24;
  std::size_t end = 0;
  for (int lines = 0; lines <= kScreenLines; ++lines, ++end) {
    end = text.find('\n', end);
    if (end == std::string_view::npos) return false;
  }
  return true;
}

// Writes an exception and then its causes.
class Reporter {
 public:
  Reporter(const ReportOptions& options, Page& page, StackTrace fallback = {})
      : options_(options), page_(page), fallback_(std::move(fallback)) {}

  template <class Exception>
  void Write(const Exception& exception) {
    std::string& text = page_.text();
    std::string headline;
    const bool has_more = VisitChain(exception, [&](const Link& link) {
      if (!headline.empty()) page_.Write("\nCaused by ");
      WriteLink(link);
      if (headline.empty()) headline = text.substr(0, text.find('\n') + 1);
      return true;
    });
    if (has_more) page_.Write("\n... and more causes\n");
    if (IsTallerThanAScreen(text)) text += "\n" + headline;
  }

 private:
  void WriteLink(const Link& link) {
    const std::string name = NameOfClass(*link.type);
    if (link.standard == nullptr) {
      page_.Write("an exception of type " + name, Page::Style::kRed).Write("\n");
    } else if (const Error* const error = ErrorIn(*link.standard)) {
      WriteOurs(*error, IsStockClass(*error, *link.type) ? "" : name);
    } else {
      WriteText(name + ": " + link.standard->what());
      WriteNotes(SurroundingsOf(*link.standard), "");
    }
    const Error surroundings =
        link.standard != nullptr ? SurroundingsOf(*link.standard) : Error(ErrorState{});
    WriteTraces(ErrorData::Of(surroundings));
  }

  void WriteOurs(const Error& error, const std::string& class_name) {
    const ErrorData& data = ErrorData::Of(error);
    WriteText(data[kWhat].empty() ? error.what() : data[kWhat]);
    WriteNotes(error, data[kWhat]);
    const std::string_view name = class_name.empty() ? data[kClassName] : class_name;
    if (!name.empty()) page_.Write("  Thrown as ").Write(name).Write("\n");
    if (options_.source && !data.remote) WriteSource(error, page_);
  }

  // Those that `what` has no place for.
  void WriteNotes(const Error& error, std::string_view what) {
    for (const std::string_view note : error.notes()) {
      if (what.find(note.substr(0, note.find('\0'))) == std::string_view::npos)
        page_.Write("  While ").Write(note).Write("\n");
    }
  }

  // The class, up to the first space, and the rest of the first line stand out.
  void WriteText(std::string_view text) {
    text = text.substr(0, text.find_last_not_of('\n') + 1);
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::string_view name = line.substr(0, line.find(' '));
    page_.Write(name, Page::Style::kRed).Write(line.substr(name.size()), Page::Style::kBold);
    page_.Write(text.substr(line.size())).Write("\n");
  }

  void WriteTraces(const ErrorData& data) {
    StackTrace trace = data.trace.empty() ? fallback_ : data.trace;
    fallback_ = {};
    WriteFrames(trace, shown_, options_, page_);
    if (!trace.empty()) shown_ = std::move(trace);
    for (const StackTrace& started : data.task_traces) {
      if (!started.empty()) page_.Write("\n  In a task that was started here:");
      WriteFrames(started, {}, options_, page_);
    }
  }

  const ReportOptions& options_;
  Page& page_;
  StackTrace fallback_;
  StackTrace shown_;
};

// As much of the page as there was memory for.
std::string Render(bool color, FunctionRef<void(Page&)> write) noexcept {
  const CancellationGuard guard;
  Page page(color);
  try {
    write(page);
  } catch (const std::bad_alloc&) {
  }
  return std::move(page.text());
}

bool WantsColor(std::FILE* out) {
  const char* const no_color = std::getenv("NO_COLOR");
  return out != nullptr && IsTerminal(out) && (no_color == nullptr || *no_color == '\0');
}

}  // namespace

std::string ReportUncaught(const StackTrace& here, bool to_stderr) noexcept {
  return Render(WantsColor(to_stderr ? stderr : nullptr), [&](Page& page) {
    page.Write("Uncaught ");
    Reporter({}, page, here).Write(std::current_exception());
  });
}

void WriteReport(const std::exception& exception, const ReportOptions& options,
                 TextSink sink) noexcept {
  const std::string text =
      Render(false, [&](Page& page) { Reporter(options, page).Write(exception); });
  try {
    sink(text);
  } catch (const std::bad_alloc&) {
  }
}

}  // namespace internal

void PrintReport(const std::exception& exception, std::FILE* out,
                 const ReportOptions& options) noexcept {
  const internal::CancellationGuard guard;
  const std::string text = internal::Render(internal::WantsColor(out), [&](internal::Page& page) {
    internal::Reporter(options, page).Write(exception);
  });
  text.contains('\n') ? std::fputs(text.c_str(), out) : std::fprintf(out, "%s\n", exception.what());
  std::fflush(out);
}

StackTrace TraceOf(const std::exception& exception) noexcept {
  return internal::SurroundingsOf(exception).trace();
}

ENFORCE_INTERNAL_END_NAMESPACE
