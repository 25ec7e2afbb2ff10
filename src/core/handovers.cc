#include "src/core/handovers.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/internal/core/status.h"
#include "src/core/fail.h"
#include "src/core/observer.h"
#include "src/platform/errno_guard.h"
#include "src/platform/sanitizers.h"
#include "src/platform/shared.h"
#include "src/trace/frame_text.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// A thread that waits in oneTBB runs any task that it finds.
bool IsScheduler(const Module& module) {
  const std::string_view name = BaseName(module.path);
  return name.starts_with("libtbb") || name.starts_with("tbb12");
}

// Where the code of coroutines starts. It is read with no lock, and only grows.
class FunctionSet {
 public:
  bool empty() const { return !has_any_.load(std::memory_order_relaxed); }

  bool Contains(std::uintptr_t start) {
    const Node* node = LoadShared(BucketOf(start));
    while (node != nullptr && node->start != start) node = node->next;
    return node != nullptr;
  }

  void Add(std::uintptr_t start) {
    Node* const node = start != 0 ? new (std::nothrow) Node{start, nullptr} : nullptr;
    if (node == nullptr) return;
    while (!Publish(BucketOf(start), node->next, node)) {
    }
    has_any_ = true;
  }

 private:
  struct Node {
    std::uintptr_t start;
    Node* next;
  };

  std::atomic<Node*>& BucketOf(std::uintptr_t start) {
    return buckets_[start % std::size(buckets_)];
  }

  std::atomic<bool> has_any_{false};
  std::atomic<Node*> buckets_[251] = {};
};

FunctionSet coroutines;

// Under every compiler, a coroutine's variables come after two pointers: to the function that
// resumes it, and to the one that destroys it.
ENFORCE_NO_SANITIZERS std::uintptr_t FindResumeFunction(const void* variable) {
  constexpr std::size_t kMaxWords = 1 << 15;
  constexpr std::uintptr_t kMaxDistance = std::uintptr_t{1} << 31;
  const auto* word = static_cast<const volatile std::uintptr_t*>(variable) - 2;
  for (std::size_t count = 0; count < kMaxWords; ++count, --word) {
    const std::uintptr_t resume = word[0];
    const std::uintptr_t destroy = word[1];
    if (resume <= UINT16_MAX || resume == destroy ||
        std::max(resume, destroy) - std::min(resume, destroy) > kMaxDistance)
      continue;
    if (coroutines.Contains(resume) ||
        (StartOfFunction(resume) == resume && StartOfFunction(destroy) == destroy))
      return resume;
  }
  return 0;
}

void SayThatTheScopeHasNoEffect() {
  const StackTrace trace = TraceData::Capture(ENFORCE_INTERNAL_RETURN_ADDRESS);
  const std::vector<Frame>& frames = trace.frames();
  const auto users = std::ranges::find_if(
      frames, [](const Frame& frame) { return !frame.function.contains("enforce::internal::"); });
  std::string text = "ENFORCE_CONTEXT has no effect in a coroutine's own body";
  if (users != frames.end()) AppendFramePlace(*users, text);
  text +=
      ". Catch the error there and write ENFORCE_RETHROW(note), or move the scope to a function "
      "that the coroutine calls";
  const Unobserved unobserved;
  LogError(UnimplementedError(text, SourceLocation()));
}

}  // namespace

std::size_t FindHandover(const Stack& stack) noexcept {
  std::size_t limit = stack.size;
  const auto call_at = [&](std::size_t index) { return ResumeAddress(stack.addresses[index]) - 1; };
  for (const Mapping& mapping : stack.mappings) {
    if (!IsScheduler(*mapping.module)) continue;
    for (std::size_t i = 0; i < limit; ++i) {
      if (mapping.Contains(call_at(i))) limit = i;
    }
  }
  for (std::size_t i = 0; i < limit && !coroutines.empty(); ++i) {
    if (coroutines.Contains(StartOfFunction(call_at(i)))) limit = i;
  }
  return limit;
}

void NoteScopeInCoroutine(const void* scope) noexcept {
  const ErrnoGuard guard;
  const std::uintptr_t resume = FindResumeFunction(scope);
  if (resume == 0 || coroutines.Contains(resume)) return;
  coroutines.Add(resume);
  coroutines.Add(StartOfColdPart(resume));
  static std::atomic<bool> was_said{false};
  if (!was_said.exchange(true)) AsFarAsMemoryLasts([] { SayThatTheScopeHasNoEffect(); });
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
