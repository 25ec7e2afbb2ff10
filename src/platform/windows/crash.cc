#include "src/platform/crash.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <iterator>

#include "src/platform/crash_policy.h"
#include "src/platform/errno_guard.h"
#include "src/platform/wait.h"
#include "src/platform/windows/api.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Code {
  DWORD code;
  const char* name;
};

#define ENFORCE_FAULT(name) {static_cast<DWORD>(name), #name}
constexpr Code kFaults[] = {
    ENFORCE_FAULT(EXCEPTION_ACCESS_VIOLATION), ENFORCE_FAULT(EXCEPTION_IN_PAGE_ERROR),
    ENFORCE_FAULT(EXCEPTION_STACK_OVERFLOW),   ENFORCE_FAULT(EXCEPTION_ILLEGAL_INSTRUCTION),
    ENFORCE_FAULT(EXCEPTION_PRIV_INSTRUCTION), ENFORCE_FAULT(EXCEPTION_INT_DIVIDE_BY_ZERO),
    ENFORCE_FAULT(EXCEPTION_INT_OVERFLOW),     ENFORCE_FAULT(EXCEPTION_BREAKPOINT)};
#undef ENFORCE_FAULT

// A thread that waits for a crash. One that started only then would need the loader's lock and the
// heap.
class Helper {
 public:
  void Start() {
    begun_ = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    ended_[0] = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    ended_[1] = CreateThread(nullptr, 0, Serve, this, 0, &id_);
    is_free_ = begun_ != nullptr && ended_[0] != nullptr && ended_[1] != nullptr;
    // A thread that is still starting holds the loader's lock. Inside `DllMain` it cannot start.
    WaitBrieflyFor([&] { return has_started_.load(); });
  }

  bool IsThisThread() const { return id_ == GetCurrentThreadId(); }

  // `job` must live until `Finish`.
  void Begin(const FunctionRef<bool()>& job) {
    job_ = &job;
    if (is_free_) SetEvent(begun_);
  }

  // False if the job says so, crashes or takes too long. After the last two it takes no more jobs.
  bool Finish(std::chrono::milliseconds limit) {
    if (!is_free_) return false;
    is_free_ = WaitForMultipleObjects(2, ended_, FALSE, static_cast<DWORD>(limit.count())) ==
               WAIT_OBJECT_0;
    if (!is_free_) SuspendThread(ended_[1]);
    return is_free_ && result_;
  }

  bool Run(std::chrono::milliseconds limit, FunctionRef<bool()> job) {
    Begin(job);
    return Finish(limit);
  }

 private:
  static DWORD WINAPI Serve(void* erased) {
    Helper& self = *static_cast<Helper*>(erased);
    self.has_started_ = true;
    while (WaitForSingleObject(self.begun_, INFINITE) == WAIT_OBJECT_0) {
      self.result_ = (*self.job_)();
      SetEvent(self.ended_[0]);
    }
    return 0;
  }

  HANDLE begun_ = nullptr;
  HANDLE ended_[2] = {};  // The job, and the thread.
  DWORD id_ = 0;
  const FunctionRef<bool()>* job_ = nullptr;
  std::atomic<bool> has_started_{false};
  bool is_free_ = false;
  bool result_ = false;
};

constexpr DWORD kCodeOfAbort = 3;

Helper helper;
Helper watchdog;
CrashCallbacks the_callbacks;
LPTOP_LEVEL_EXCEPTION_FILTER earlier_filter = nullptr;
void (*earlier_on_abort)(int) = SIG_DFL;
std::atomic<DWORD> exit_code{kCodeOfAbort};  // Of the crash that is being reported.
CONTEXT* on_fault = nullptr;                 // Where the reporter goes if it crashes.

// Null for any other exception, such as C++'s.
const Code* CodeOf(const EXCEPTION_RECORD& record) {
  const Code* const found = std::find_if(std::begin(kFaults), std::end(kFaults), [&](Code fault) {
    return fault.code == record.ExceptionCode;
  });
  return found != std::end(kFaults) ? found : nullptr;
}

LONG WINAPI CatchReportersFault(EXCEPTION_POINTERS* fault) {
  if (!IsReportingThread() || on_fault == nullptr || CodeOf(*fault->ExceptionRecord) == nullptr)
    return EXCEPTION_CONTINUE_SEARCH;
  *fault->ContextRecord = *on_fault;
  return EXCEPTION_CONTINUE_EXECUTION;
}

void Handle(const Crash& crash, const Code* code, bool has_earlier,
            FunctionRef<bool()> call_earlier) {
  // It must not change how the process ends.
  if (helper.IsThisThread()) TerminateThread(GetCurrentThread(), 1);
  if (IsReportingThread()) return;
  const auto report = [&] {
    exit_code = code != nullptr ? code->code : kCodeOfAbort;
    the_callbacks.report(crash);
  };
  HandleFault({crash, code != nullptr ? static_cast<std::size_t>(code - kFaults) : 0,
               code == nullptr, has_earlier, Outlook::kUnknown, report, call_earlier},
              the_callbacks);
}

LONG WINAPI OnUnhandled(EXCEPTION_POINTERS* fault) {
  LONG verdict = EXCEPTION_CONTINUE_SEARCH;
  const auto call_earlier = [&] {
    if (earlier_filter != nullptr) verdict = earlier_filter(fault);
    return verdict == EXCEPTION_CONTINUE_EXECUTION;
  };
  const EXCEPTION_RECORD& record = *fault->ExceptionRecord;
  const Code* const code = CodeOf(record);
  if (code == nullptr) return call_earlier(), verdict;
  const ErrnoGuard guard;
  Crash crash = {code->name,
                 record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION ||
                     record.ExceptionCode == EXCEPTION_IN_PAGE_ERROR,
                 record.ExceptionInformation[1]};
  crash.was_call = crash.has_address && crash.address == fault->ContextRecord->Rip;
  crash.registers = fault->ContextRecord;
  Handle(crash, code, earlier_filter != nullptr, call_earlier);
  return verdict;
}

void OnAbort(int number) {
  CONTEXT here;
  RtlCaptureContext(&here);
  Handle({"SIGABRT", false, 0, false, &here}, nullptr,
         earlier_on_abort != SIG_DFL && earlier_on_abort != SIG_IGN,
         [&] { return earlier_on_abort(number), false; });
}

}  // namespace

void HandleCrashes(CrashCallbacks callbacks) {
  the_callbacks = callbacks;
  helper.Start();
  watchdog.Start();
  AddVectoredExceptionHandler(/*First=*/1, CatchReportersFault);  // Adding it later would allocate.
  earlier_filter = SetUnhandledExceptionFilter(OnUnhandled);
  earlier_on_abort = std::signal(SIGABRT, OnAbort);
}

void PrepareThreadForCrashes() {
  ULONG bytes = 64 << 10;
  SetThreadStackGuarantee(&bytes);
}

std::uintptr_t ThisThreadsId() { return GetCurrentThreadId(); }

void RunReport(FunctionRef<void()> write) {
  std::atomic<bool> is_written{false};
  const auto watch = [&] {
    return WaitBrieflyFor([&] { return is_written.load(); }, kReportTime) ||
           TerminateProcess(GetCurrentProcess(), exit_code) != 0;
  };
  const FunctionRef<bool()> job = watch;
  watchdog.Begin(job);
  TryToFinish(write);
  is_written = true;
  watchdog.Finish(std::chrono::seconds(1));
}

ENFORCE_INTERNAL_NOINLINE bool TryToFinish(FunctionRef<void()> attempt,
                                           std::chrono::milliseconds /*limit*/) {
  CONTEXT here;
  CONTEXT* volatile const outer = on_fault;
  volatile bool has_begun = false;
  RtlCaptureContext(&here);
  if (has_begun) return on_fault = outer, false;
  has_begun = true;
  on_fault = &here;
  attempt();
  on_fault = outer;
  return true;
}

// On the helper, which can be left waiting for a lock.
void TryAndFallBack(FunctionRef<bool()> attempt, FunctionRef<void()> fallback) {
  if (!helper.Run(kTimeToTouchHeap, [] { return TouchHeap(), true; }) ||
      !helper.Run(kTimeToAttempt, attempt))
    fallback();
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
