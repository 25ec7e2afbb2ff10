// What the crash handler writes. src/platform/crash.h decides when.

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iterator>
#include <mutex>
#include <string>

#include "enforce/report.h"
#include "src/format/text.h"
#include "src/platform/crash.h"
#include "src/platform/exceptions.h"
#include "src/platform/process.h"
#include "src/report/page.h"
#include "src/report/report.h"
#include "src/trace/frame_text.h"
#include "src/trace/symbols/elf_file.h"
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
  earlier_terminate();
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

// As `AppendFrame` writes an unresolved one. With `named`, it reads the module's file for a symbol.
void WriteFrame(std::size_t index, std::uintptr_t address, bool named) {
  Line line;
  (line << "#").Number(index, 10) << " ";
  Mapping mapping = {};
  Module module = {};
  if (!PeekAtMapping(address - 1, mapping, module))
    return void((line << "?? at 0x").Number(address, 16));
  const char* name = "??";
  const MappedFile file(!named ? "" : module.path.empty() ? kExecutable : module.path.data());
  if (const ElfImage image(file.bytes()); image.valid() && image.BuildId() == module.build_id) {
    image.ForEachFunction([&](const Symbol& symbol) {
      if (symbol.Holds(address - 1 - mapping.bias)) name = symbol.name;
    });
  }
  char buffer[1024];
  line << Clip(name, 1024) << kBeforeModule
       << (module.path.empty() ? ExecutablePath(buffer) : module.path);
  (line << kBeforeOffset).Number(address - mapping.bias, 16);
  if (module.build_id.empty()) return;
  line << kBeforeBuildId;
  for (const char byte : module.build_id) line.Number(byte >> 4 & 0xF, 16).Number(byte & 0xF, 16);
  line << ")";
}

void WriteFrames(const Stack& stack, bool named) {
  for (std::size_t i = 0; i < stack.size; ++i)
    WriteFrame(i, ResumeAddress(stack.addresses[i]), named);
}

// The trace starts at the instruction that was interrupted.
void DropHandlerFrames(Stack& stack) {
  std::uintptr_t* const end = stack.addresses + stack.size;
  std::uintptr_t* const first =
      std::find_if(stack.addresses, end, [](std::uintptr_t a) { return a >= kInterrupted; });
  if (first == end) return;
  stack.size = std::min(static_cast<std::size_t>(end - first), StackTrace::kMaxDepth);
  std::copy_n(first, stack.size, stack.addresses);
}

void WriteResolved(Stack& stack) {
  stack.NoteMappings();
  const std::string text = TraceData::From(stack, nullptr).ToString();
  if (text.empty()) std::abort();  // There may still be names.
  Page page(false);
  WriteToDescriptor(output, page.Write("With functions and lines:\n").Write(text).text());
}

void ReportCrash(const Crash& crash, bool was_call) {
  {
    Line line;
    line << "*** " << crash.name;
    if (crash.has_address)
      (line << (was_call ? " on calling 0x" : " at address 0x")).Number(crash.address, 16);
    line << " ***";
  }
  Stack stack;
  // A damaged stack may crash the walk, and the frames before that still count.
  TryToFinish([&] { UnwindAddresses(stack); });
  DropHandlerFrames(stack);
  WriteFrames(stack, false);
  TryInCopyOfProcess([&] { WriteResolved(stack); },
                     [&] {
                       Line() << "With symbols:";
                       WriteFrames(stack, true);
                     });
}

void ReportRecovery(const Crash& crash) {
  Line() << "*** The program's own handler recovered from that " << crash.name
         << ", and will see the next ones first ***";
}

}  // namespace
}  // namespace internal

void InstallCrashHandler() {
  static std::once_flag once;
  std::call_once(once, [] {
    internal::HandleCrashes({internal::ReportCrash, internal::ReportRecovery});
    internal::earlier_terminate = std::set_terminate(internal::OnTerminate);
  });
  internal::PrepareThreadForCrashes();
}

void InstallCrashHandler(int descriptor) {
  internal::output = descriptor;
  InstallCrashHandler();
}

ENFORCE_INTERNAL_END_NAMESPACE
