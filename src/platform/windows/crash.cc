#include "src/platform/crash.h"

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "src/platform/errno_guard.h"
#include "src/platform/wait.h"
#include "src/platform/windows/api.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Fault {
  DWORD code;
  const char* name;
};

#define ENFORCE_FAULT(name) \
  { static_cast<DWORD>(name), #name }
constexpr Fault kFaults[] = {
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
  }

  bool IsThisThread() const { return id_ == GetCurrentThreadId(); }

  // False if `job` says so, crashes or takes too long. After the last two it takes no more jobs.
  bool Run(DWORD milliseconds, FunctionRef<bool()> job) {
    if (!is_free_) return false;
    job_ = &job;
    SetEvent(begun_);
    is_free_ = WaitForMultipleObjects(2, ended_, FALSE, milliseconds) == WAIT_OBJECT_0;
    if (!is_free_) SuspendThread(ended_[1]);
    return is_free_ && result_;
  }

 private:
  static DWORD WINAPI Serve(void* erased) {
    Helper& self = *static_cast<Helper*>(erased);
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
  bool is_free_ = false;
  bool result_ = false;
};

Helper helper;
CrashCallbacks the_callbacks;
LPTOP_LEVEL_EXCEPTION_FILTER earlier_filter = nullptr;
void (*earlier_on_abort)(int) = SIG_DFL;
std::atomic<bool> abort_is_expected{false};
std::atomic<bool> earlier_has_recovered{false};
std::atomic<DWORD> reporter{0};  // One thread reports at a time.
CONTEXT* on_fault = nullptr;     // Where the reporter goes if it crashes.

// Null for any other exception, such as C++'s.
const char* NameOf(const EXCEPTION_RECORD& record) {
  for (const Fault& fault : kFaults) {
    if (fault.code == record.ExceptionCode) return fault.name;
  }
  return nullptr;
}

LONG WINAPI CatchReportersFault(EXCEPTION_POINTERS* fault) {
  if (reporter != GetCurrentThreadId() || on_fault == nullptr ||
      NameOf(*fault->ExceptionRecord) == nullptr)
    return EXCEPTION_CONTINUE_SEARCH;
  *fault->ContextRecord = *on_fault;
  return EXCEPTION_CONTINUE_EXECUTION;
}

void Report(const Crash& crash) {
  const DWORD self = GetCurrentThreadId();
  if (helper.IsThisThread())
    TerminateThread(GetCurrentThread(), 1);  // It must not change how the process ends.
  if (self == reporter) return;
  for (DWORD none = 0; !reporter.compare_exchange_strong(none, self); none = 0) Nap();
  TryToFinish([&] { the_callbacks.report(crash); });
  reporter = 0;
}

// An earlier filter may end the process, so the report comes before it, until it has once
// recovered.
LONG WINAPI OnUnhandled(EXCEPTION_POINTERS* fault) {
  const auto call_earlier = [&] {
    return earlier_filter != nullptr ? earlier_filter(fault) : EXCEPTION_CONTINUE_SEARCH;
  };
  const EXCEPTION_RECORD& record = *fault->ExceptionRecord;
  if (NameOf(record) == nullptr) return call_earlier();
  const ErrnoGuard guard;
  Crash crash = {NameOf(record),
                 record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION ||
                     record.ExceptionCode == EXCEPTION_IN_PAGE_ERROR,
                 record.ExceptionInformation[1]};
  crash.was_call = crash.has_address && crash.address == fault->ContextRecord->Rip;
  crash.registers = fault->ContextRecord;
  const bool reports_first = !earlier_has_recovered || helper.IsThisThread();
  if (reports_first) Report(crash);
  const LONG verdict = call_earlier();
  if (verdict != EXCEPTION_CONTINUE_EXECUTION) {
    if (!reports_first) Report(crash);
  } else if (!earlier_has_recovered.exchange(true)) {
    the_callbacks.recovered(crash);
  }
  return verdict;
}

void OnAbort(int number) {
  CONTEXT here;
  RtlCaptureContext(&here);
  if (!abort_is_expected) Report({"SIGABRT", false, 0, false, &here});
  if (earlier_on_abort != SIG_DFL && earlier_on_abort != SIG_IGN) earlier_on_abort(number);
}

}  // namespace

void HandleCrashes(CrashCallbacks callbacks) {
  the_callbacks = callbacks;
  helper.Start();
  AddVectoredExceptionHandler(/*First=*/1, CatchReportersFault);  // Adding it later would allocate.
  earlier_filter = SetUnhandledExceptionFilter(OnUnhandled);
  earlier_on_abort = std::signal(SIGABRT, OnAbort);
}

void PrepareThreadForCrashes() {
  ULONG bytes = 64 << 10;
  SetThreadStackGuarantee(&bytes);
}

void ExpectAbort() { abort_is_expected = true; }

ENFORCE_INTERNAL_NOINLINE bool TryToFinish(FunctionRef<void()> attempt) {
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
  // Most often it is the heap's lock that is held. Find that out soon, and while holding no other.
  const auto allocate = [] {
    void* volatile const block = std::malloc(1 << 16);
    std::free(block);
    return true;
  };
  if (!helper.Run(500, allocate) || !helper.Run(8000, attempt)) fallback();
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
