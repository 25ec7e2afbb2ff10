#include <unwind.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <vector>

#include "absl/debugging/failure_signal_handler.h"
#include "absl/debugging/stacktrace.h"
#include "enforce/report.h"
#include "src/report/report.h"
#include "src/trace/trace_data.h"

namespace enforce {
namespace {

std::terminate_handler earlier_terminate = nullptr;
struct sigaction earlier_abort;

// An exception that nothing catches unwinds nothing, so the stack is still the throw's.
[[noreturn]] void OnTerminate() {
  if (std::current_exception()) {
    internal::PrintUncaught(internal::TraceData::Capture(__builtin_return_address(0)));
    sigaction(SIGABRT, &earlier_abort, nullptr);  // One trace is enough.
#ifdef __GLIBCXX__
    if (earlier_terminate == __gnu_cxx::__verbose_terminate_handler) std::abort();
#endif
  }
  earlier_terminate();
  std::abort();
}

// Abseil's own unwinder needs frame pointers. This one allocates nothing, and in a signal handler
// starts at the instruction that was interrupted.
int UnwindForAbseil(void** pcs, int* sizes, int max_depth, int skip, const void* signal_context,
                    int* dropped) {
  struct Walk {
    void** pcs;
    int room;
    int skip;
    bool started;
    int depth;
  } walk = {pcs, max_depth, signal_context != nullptr ? 0 : skip + 1, signal_context == nullptr, 0};
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* state) {
        Walk& self = *static_cast<Walk*>(state);
        int interrupted = 0;
        void* const pc = reinterpret_cast<void*>(_Unwind_GetIPInfo(context, &interrupted));
        self.started |= interrupted != 0;
        if (self.depth == self.room) return _URC_END_OF_STACK;
        if (self.started && pc != nullptr && self.skip-- <= 0) self.pcs[self.depth++] = pc;
        return _URC_NO_REASON;
      },
      &walk);
  if (sizes != nullptr) std::fill_n(sizes, walk.depth, 0);
  if (dropped != nullptr) *dropped = walk.depth == max_depth ? 1 : 0;
  return walk.depth;
}

// A handler cannot run on the stack that overflowed.
class SignalStack {
 public:
  SignalStack() {
    stack_t current = {};
    if (sigaltstack(nullptr, &current) != 0 || (current.ss_flags & SS_DISABLE) == 0) return;
    memory_.resize(kSize);
    const stack_t ours = {memory_.data(), 0, memory_.size()};
    sigaltstack(&ours, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() {
    const stack_t none = {nullptr, SS_DISABLE, 0};
    if (!memory_.empty()) sigaltstack(&none, nullptr);
  }

 private:
  static constexpr std::size_t kSize = std::size_t{128} << 10;

  std::vector<char> memory_;
};

void InstallForProcess() {
  struct sigaction earlier_term = {};
  sigaction(SIGTERM, nullptr, &earlier_term);
  sigaction(SIGABRT, nullptr, &earlier_abort);
  absl::SetStackUnwinder(UnwindForAbseil);
  absl::FailureSignalHandlerOptions options;
  options.call_previous_handler = true;
  absl::InstallFailureSignalHandler(options);
  // Abseil takes this for a crash too, and would abort an orderly shutdown after three seconds.
  sigaction(SIGTERM, &earlier_term, nullptr);
  earlier_terminate = std::set_terminate(OnTerminate);
}

}  // namespace

void InstallCrashHandler() {
  static std::once_flag once;
  std::call_once(once, InstallForProcess);
  thread_local const SignalStack stack;
}

}  // namespace enforce
