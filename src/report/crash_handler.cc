// What the crash handler writes. src/platform/crash_policy.h decides when.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>
#include <utility>

#include "enforce/internal/platform/paths.h"
#include "enforce/report.h"
#include "src/core/fail.h"
#include "src/format/text.h"
#include "src/platform/crash.h"
#include "src/platform/exceptions.h"
#include "src/platform/process.h"
#include "src/report/page.h"
#include "src/report/report.h"
#include "src/trace/frame_text.h"
#include "src/trace/symbols/module_symbols.h"
#include "src/trace/symbols/place.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr int kStandardError = 2;
std::atomic<int> output{kStandardError};
std::terminate_handler earlier_terminate = nullptr;

// An exception that nothing catches unwinds nothing, so the stack is still the throw's.
void ExplainUncaught(const StackTrace& here) {
  const std::string report = ReportUncaught(here, output == kStandardError);
  ExplainAbort([&] {
    WriteToDescriptor(output, report.empty() ? std::string_view("Uncaught exception\n") : report);
  });
}

[[noreturn]] void OnTerminate() {
  if (std::current_exception()) {
    ExplainUncaught(TraceData::Capture(ENFORCE_INTERNAL_RETURN_ADDRESS));
    if (IsRuntimesOwn(earlier_terminate)) std::abort();
  }
  if (earlier_terminate != nullptr) earlier_terminate();
  std::abort();
}

// A line of output. It allocates nothing, and drops what does not fit.
class Line {
 public:
  Line() = default;
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;
  ~Line() {
    chars_[size_++] = '\n';
    WriteToDescriptor(output, {chars_, size_});
  }

  Line& operator+=(std::string_view text) {
    size_ += text.copy(chars_ + size_, sizeof(chars_) - 1 - size_);
    return *this;
  }

 private:
  char chars_[4096];
  std::size_t size_ = 0;
};

void WriteFrame(std::size_t index, std::string_view name, const Image* image,
                std::uintptr_t address) {
  struct {
    std::string_view function, file, module, build_id;
    int line, column;
    bool inlined;
    std::uintptr_t offset;
  } frame = {Clip(name, 1024), {}, {}, {}, 0, 0, false, address};
  char path[1024];
  char id[512];
  if (image != nullptr) {
    frame.module = image->path.empty() ? ExecutablePath(path) : image->path;
    frame.offset -= image->range.bias;
    frame.build_id = ToHex(image->build_id.substr(0, sizeof(id) / 2), id);
  }
  Line line;
  AppendFrame(index, frame, line);
}

template <class Visit>
void ForEachFrame(const Stack& stack, Visit visit) {
  for (std::size_t i = 0; i < std::min(stack.size, StackTrace::kMaxDepth); ++i) {
    const std::uintptr_t address = ResumeAddress(stack.addresses[i]);
    Image image;
    visit(i, FindImage(address - 1, image) ? &image : nullptr, address);
  }
}

// The frames that have one.
void WriteSymbols(const Stack& stack) {
  bool is_first = true;
  ForEachFrame(stack, [&](std::size_t index, const Image* image, std::uintptr_t address) {
    if (image == nullptr) return;
    PeekAtSymbol(*image, address - 1, [&](std::string_view name) {
      if (std::exchange(is_first, false)) Line() += "With symbols:";
      WriteFrame(index, name, image, address);
    });
  });
}

bool WriteResolved(Stack& stack) try {
  stack.NoteMappings();
  const std::string text = TraceData::From(stack, nullptr).ToString();
  if (text.empty()) return false;
  Page page(false);
  WriteToDescriptor(output, page.Write("With functions and lines:\n").Write(text).text());
  return true;
} catch (const std::bad_alloc&) {
  return false;
}

void ReportCrash(const Crash& crash) {
  {
    Line line;
    (line += "*** ") += crash.name;
    if (crash.has_address)
      AppendNumber(crash.was_call ? " on calling 0x" : " at address 0x", crash.address, 16, line);
    line += " ***";
  }
  Stack stack;
  // A damaged stack may crash the walk, and beside a JIT the walk may wait for the allocator's
  // lock. The frames before that still count.
  TryToFinish([&] { UnwindCrash(crash, stack); }, std::chrono::seconds(1));
  ForEachFrame(stack, [](std::size_t index, const Image* image, std::uintptr_t address) {
    WriteFrame(index, "", image, address);
  });
  TryAndFallBack([&] { return WriteResolved(stack); }, [&] { WriteSymbols(stack); });
}

void ReportRecovery(const Crash& crash) {
  ((Line() += "*** The program's own handler recovered from that ") += crash.name) += " ***";
}

bool IsJvm(const Image& image) { return BaseName(image.path).starts_with("libjvm."); }

// A JVM faults on purpose, many times a second, but only in its own code and what it has generated.
Outlook ForeseeJvm(const Crash& crash) {
  Image image;
  const bool is_jvms = FindImage(crash.pc, image) ? IsJvm(image) : crash.pc != crash.address;
  return is_jvms ? Outlook::kRecovers : Outlook::kEnds;
}

CrashCallbacks::Foresee Recognize(std::uintptr_t handler) {
  Image image;
  return FindImage(handler, image) && IsJvm(image) ? ForeseeJvm : nullptr;
}

}  // namespace

bool ReportBeforeAborting() noexcept {
  report_uncaught = [] { ExplainUncaught({}); };
  return true;
}

}  // namespace internal

void InstallCrashHandler() {
  [[maybe_unused]] static const bool kIsInstalled = [] {
    internal::Stack stack;
    internal::UnwindAddresses(stack);  // In a static executable, the first walk allocates.
    internal::HandleCrashes({internal::ReportCrash, internal::ReportRecovery, internal::Recognize});
    internal::earlier_terminate = std::set_terminate(internal::OnTerminate);
    return true;
  }();
  if (internal::kTerminatesByThread) std::set_terminate(internal::OnTerminate);
  internal::PrepareThreadForCrashes();
}

void InstallCrashHandler(int descriptor) {
  internal::output = descriptor;
  InstallCrashHandler();
}

ENFORCE_INTERNAL_END_NAMESPACE
