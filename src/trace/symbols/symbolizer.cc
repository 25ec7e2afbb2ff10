// The process's cache of symbols.

#include "src/trace/symbols/symbolizer.h"

#include <atomic>
#include <iterator>
#include <memory>
#include <new>
#include <thread>
#include <unordered_map>

#include "absl/cleanup/cleanup.h"
#include "src/platform/cancellation.h"
#include "src/platform/errno_guard.h"
#include "src/platform/fork.h"
#include "src/platform/large_stack.h"
#include "src/trace/symbols/demangle.h"
#include "src/trace/symbols/module_symbols.h"
#include "src/trace/symbols/place.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Known {
  Mapping mapping = {};  // The latest. With no build id, its `unloads` tell it from its successor.
  std::unique_ptr<ModuleSymbols> symbols;
  std::unordered_map<std::uintptr_t, std::vector<Frame>> frames_by_offset;
};
using Cache = std::unordered_map<const Module*, Known>;
Guarded<Cache> the_cache;

// Holds the lock. A `new_handler` or a destructor may come here again on the same thread.
class CacheAccess {
 public:
  static bool IsHeldByThisThread() {
    return thread_ == std::this_thread::get_id() && process_ == ThisProcess();
  }
  static bool IsHeld() { return thread_ != std::thread::id(); }

  CacheAccess() {
    process_.store(ThisProcess(), std::memory_order_relaxed);
    thread_.store(std::this_thread::get_id(), std::memory_order_release);
  }
  ~CacheAccess() { thread_.store({}, std::memory_order_release); }

  Cache& operator*() const { return *access_; }
  Cache* operator->() const { return &*access_; }

 private:
  static inline std::atomic<std::thread::id> thread_{};
  static inline std::atomic<int> process_{0};

  const Guarded<Cache>::Access access_ = the_cache.Lock();
};

// Frees what is known about the modules that have been unloaded, and that no trace has. `successor`
// may have taken the place of one.
void ForgetUnloaded(Cache& cache, const Mapping& successor) {
  for (auto known = cache.begin(); known != cache.end();) {
    const Mapping& mapping = known->second.mapping;
    const bool is_needed = mapping.module->permanent || mapping.module->traces != 0 ||
                           (!successor.Contains(mapping.begin) &&
                            !mapping.Contains(successor.begin) && IsInModule(mapping.begin));
    known = is_needed ? std::next(known) : cache.erase(known);
  }
}

// An error's destructor must not wait for a reader. The next module to be read catches up.
void ForgetUnloadedIfIdle() {
  if (CacheAccess::IsHeld()) return;
  const CancellationGuard guard;
  const ErrnoGuard errno_guard;
  ForgetUnloaded(*CacheAccess(), {});
}

// Nothing that was learnt while memory or descriptors were short is kept.
void Learn(const Mapping& mapping, std::uintptr_t offset) try {
  if (!ModuleSymbols::Prepare()) return;
  const CacheAccess cache;
  if (!cache->contains(mapping.module)) ForgetUnloaded(*cache, mapping);
  Known& known = (*cache)[mapping.module];
  if (known.mapping.unloads != mapping.unloads) known = {};
  known.mapping = mapping;
  mapping.module->after_last_trace = ForgetUnloadedIfIdle;
  RunOnLargeStack([&] {
    absl::Cleanup forget = [&] { known.symbols.reset(); };
    if (known.symbols == nullptr) known.symbols = ModuleSymbols::Open(mapping);
    known.frames_by_offset.emplace(offset, known.symbols != nullptr
                                               ? known.symbols->Resolve(mapping, offset)
                                               : std::vector<Frame>());
    std::move(forget).Cancel();
  });
} catch (const std::bad_alloc&) {
}

enum class Lookup { kVisited, kNotInFiles, kNotAsked };

Lookup VisitKnown(const Mapping& mapping, std::uintptr_t offset,
                  FunctionRef<void(const Frame&)> visit) {
  if (CacheAccess::IsHeldByThisThread()) return Lookup::kNotInFiles;
  const CacheAccess cache;
  const auto known = cache->find(mapping.module);
  if (known == cache->end() || known->second.mapping.unloads != mapping.unloads)
    return Lookup::kNotAsked;
  const auto frames = known->second.frames_by_offset.find(offset);
  if (frames == known->second.frames_by_offset.end()) return Lookup::kNotAsked;
  for (const Frame& frame : frames->second) visit(frame);
  return frames->second.empty() ? Lookup::kNotInFiles : Lookup::kVisited;
}

// What is known with no file.
Frame FromMemory(const Mapping& mapping, std::uintptr_t address) {
  Frame frame = PlaceOf(*mapping.module, address - mapping.bias);
  frame.function = Demangle(FindExportedName(mapping, address - 1));
  return frame;
}

}  // namespace

void VisitFrames(const TraceData& trace, std::size_t begin, std::size_t end,
                 FunctionRef<void(std::size_t index, const Frame&)> visit) {
  if (trace.remote() != nullptr) {
    for (const auto& [index, frame] : *trace.remote()) {
      if (begin <= index && index < end) visit(index, frame);
    }
    return;
  }
  const CancellationGuard guard;
  const ErrnoGuard errno_guard;
  for (std::size_t i = begin; i < end; ++i) {
    const auto visit_one = [&](const Frame& frame) { visit(i, frame); };
    const Mapping* const mapping = trace.mapping(i);
    if (mapping == nullptr) {
      Frame unknown;
      unknown.offset = trace.address(i);
      visit(i, unknown);
      continue;
    }
    const std::uintptr_t offset = trace.resume_address(i) - mapping->bias;
    Lookup lookup = VisitKnown(*mapping, offset, visit_one);
    if (lookup == Lookup::kNotAsked) {
      Learn(*mapping, offset);
      lookup = VisitKnown(*mapping, offset, visit_one);
    }
    if (lookup != Lookup::kVisited) visit(i, FromMemory(*mapping, trace.resume_address(i)));
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
