// What the crash handler writes. src/platform/crash.h decides when.

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iterator>
#include <new>
#include <string>
#include <utility>

#include "enforce/report.h"
#include "src/format/text.h"
#include "src/platform/crash.h"
#include "src/platform/exceptions.h"
#include "src/platform/process.h"
#include "src/report/page.h"
#include "src/report/report.h"
#include "src/trace/frame_text.h"
#include "src/trace/symbols/module_symbols.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr int kStandardError = 2;
std::atomic<int> output{kStandardError};
std::terminate_handler earlier_terminate = nullptr;

// An exception that nothing catches unwinds nothing, so the stack is still the throw's.
[[noreturn]] void OnTerminate() {
  if (std::current_exception()) {
    const std::string report = ReportUncaught(TraceData::Capture(ENFORCE_INTERNAL_RETURN_ADDRESS),
                                              output == kStandardError);
    WriteToDescriptor(output, report.empty() ? std::string_view("Uncaught exception\n") : report);
    ExpectAbort();  // One trace is enough.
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

  Line& operator<<(std::string_view text) {
    size_ += text.copy(chars_ + size_, sizeof(chars_) - 1 - size_);
    return *this;
  }

  Line& Number(std::uintptr_t number, int base) {
    char digits[24];
    return *this << std::string_view(
               digits, static_cast<std::size_t>(
                           std::to_chars(digits, std::end(digits), number, base).ptr - digits));
  }

 private:
  char chars_[4096];
  std::size_t size_ = 0;
};

// As `AppendFrame` writes an unresolved one.
void WriteFrame(std::size_t index, std::string_view name, const Image* image,
                std::uintptr_t address) {
  Line line;
  (line << "#").Number(index, 10) << " " << Clip(name, 1024);
  if (image == nullptr) return void((line << " at 0x").Number(address, 16));
  char buffer[1024];
  line << kBeforeModule << (image->path.empty() ? ExecutablePath(buffer) : image->path);
  (line << kBeforeOffset).Number(address - image->range.bias, 16);
  if (image->build_id.empty()) return;
  line << kBeforeBuildId;
  for (const char byte : image->build_id) line.Number(byte >> 4 & 0xF, 16).Number(byte & 0xF, 16);
  line << ")";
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
      if (std::exchange(is_first, false)) Line() << "With symbols:";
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
    line << "*** " << crash.name;
    if (crash.has_address)
      (line << (crash.was_call ? " on calling 0x" : " at address 0x")).Number(crash.address, 16);
    line << " ***";
  }
  Stack stack;
  // A damaged stack may crash the walk, and the frames before that still count.
  TryToFinish([&] { UnwindCrash(crash, stack); });
  ForEachFrame(stack, [](std::size_t index, const Image* image, std::uintptr_t address) {
    WriteFrame(index, "??", image, address);
  });
  TryAndFallBack([&] { return WriteResolved(stack); }, [&] { WriteSymbols(stack); });
}

void ReportRecovery(const Crash& crash) {
  Line() << "*** The program's own handler recovered from that " << crash.name
         << ", and will see the next ones first ***";
}

}  // namespace
}  // namespace internal

void InstallCrashHandler() {
  [[maybe_unused]] static const bool kIsInstalled = [] {
    internal::HandleCrashes({internal::ReportCrash, internal::ReportRecovery});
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
