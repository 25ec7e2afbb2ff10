#include "src/platform/crash_policy.h"

#include <atomic>
#include <cstdlib>
#include <iterator>

#include "src/platform/wait.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

enum class History { kNew, kBeingReported, kReported };

std::atomic<History> histories[Fault::kKinds];
std::atomic<std::uintptr_t> reporter{0};
std::atomic<bool> abort_is_explained{false};
std::atomic<bool> is_ending{false};

void Speak(FunctionRef<void()> write, bool is_last = false) {
  for (std::uintptr_t none = 0; !reporter.compare_exchange_strong(none, ThisThreadsId()); none = 0)
    Nap();
  if (!is_ending) RunReport(write);
  if (is_last) is_ending = true;
  reporter = 0;
}

// A fault that this thread is handling. No thread-local data keeps it, since that may allocate. An
// earlier handler may jump out and leave one behind, so one counts only if it is intact, and a
// little further up this stack.
class Pending {
 public:
  explicit Pending(const Fault& fault) : fault_(fault) {
    Pending* const last = slot_.exchange(this);
    const std::uintptr_t distance =
        reinterpret_cast<std::uintptr_t>(last) - reinterpret_cast<std::uintptr_t>(this);
    if (distance > sizeof(Pending) && distance < kMaxDistance && last->self_ == last &&
        last->thread_ == thread_)
      outer_ = last;
  }
  Pending(const Pending&) = delete;
  Pending& operator=(const Pending&) = delete;
  ~Pending() {
    Pending* expected = this;
    slot_.compare_exchange_strong(expected, outer_);
  }

  // The fault that an abort stands for.
  Pending& Cause() { return fault_.is_abort && outer_ != nullptr ? outer_->Cause() : *this; }

  void ReportOnce() {
    const bool is_explained = was_reported_ || (fault_.is_abort && abort_is_explained);
    was_reported_ = true;
    if (!is_explained) Speak(fault_.report, /*is_last=*/!fault_.has_earlier_handler);
  }

 private:
  static constexpr std::uintptr_t kMaxDistance = 1 << 18;
  static inline std::atomic<Pending*> slots_[251];

  const Fault& fault_;
  const Pending* const self_ = this;
  const std::uintptr_t thread_ = ThisThreadsId();
  std::atomic<Pending*>& slot_ = slots_[thread_ % std::size(slots_)];
  Pending* outer_ = nullptr;
  bool was_reported_ = false;
};

}  // namespace

bool HandleFault(const Fault& fault, const CrashCallbacks& callbacks) {
  Pending pending(fault);
  std::atomic<History>& history = histories[fault.kind];
  const bool is_fatal =
      fault.is_abort || !fault.has_earlier_handler || fault.outlook == Outlook::kEnds;
  History was = History::kNew;
  const bool is_first = !is_fatal && fault.outlook == Outlook::kUnknown &&
                        history.compare_exchange_strong(was, History::kBeingReported);
  if (is_fatal || is_first) pending.Cause().ReportOnce();
  if (is_first) history = History::kReported;
  // This thread's handler must not cut that report short.
  while (history == History::kBeingReported) Nap();

  const bool goes_on = fault.has_earlier_handler && fault.call_earlier();
  if (!goes_on) {
    pending.Cause().ReportOnce();
  } else if ((is_fatal || is_first) && !fault.is_abort) {
    Speak([&] { callbacks.recovered(fault.crash); });
  }
  return goes_on;
}

void ExplainAbort(FunctionRef<void()> write) {
  if (!IsReportingThread()) Speak(write);
  abort_is_explained = true;
}

bool IsReportingThread() { return reporter == ThisThreadsId(); }

void ForgetOtherThreadsReports() {
  reporter = 0;
  is_ending = false;
  for (std::atomic<History>& history : histories) {
    if (history == History::kBeingReported) history = History::kNew;
  }
}

void TouchHeap() {
  void* volatile const block = std::malloc(1 << 16);
  std::free(block);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
