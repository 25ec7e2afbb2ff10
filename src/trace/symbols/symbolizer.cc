// The process's cache of symbols.

#include "src/trace/symbols/symbolizer.h"

#include <cerrno>
#include <memory>
#include <new>
#include <unordered_map>

#include "absl/cleanup/cleanup.h"
#include "src/platform/cancellation.h"
#include "src/platform/errno_guard.h"
#include "src/platform/fork.h"
#include "src/platform/large_stack.h"
#include "src/platform/process.h"
#include "src/trace/symbols/demangle.h"
#include "src/trace/symbols/module_symbols.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

Guarded<std::unordered_map<const Module*, std::unique_ptr<ModuleSymbols>>> the_cache;

using Visit = FunctionRef<void(const Frame&)>;

// Returns false if it is not in the cache, or nothing is known of it from a file.
bool VisitKnown(const Mapping& mapping, std::uintptr_t offset, Visit visit) {
  const auto cache = the_cache.Lock();
  const auto entry = cache->find(mapping.module);
  const ModuleSymbols* const symbols = entry != cache->end() ? entry->second.get() : nullptr;
  const std::vector<Frame>* const frames =
      symbols != nullptr && symbols->Describes(mapping) && symbols->has_file()
          ? symbols->Find(offset)
          : nullptr;
  if (frames == nullptr) return false;
  for (const Frame& frame : *frames) visit(frame);
  return true;
}

// Nothing that was learnt while memory or descriptors were short is kept.
void Learn(const Mapping& mapping, std::uintptr_t offset) try {
  if (!HasFreeDescriptors()) return;
  const DebugReader* const reader = DebugReader::Load();
  if (reader != nullptr && !reader->HasHeadroom()) return;
  const auto cache = the_cache.Lock();
  std::unique_ptr<ModuleSymbols>& symbols = (*cache)[mapping.module];
  RunOnLargeStack([&] {
    absl::Cleanup forget = [&] { symbols.reset(); };
    if (symbols == nullptr || !symbols->Describes(mapping))
      symbols = std::make_unique<ModuleSymbols>(reader, mapping);
    errno = 0;
    symbols->Resolve(mapping, offset);
    if (!IsShortage(errno)) std::move(forget).Cancel();
  });
} catch (const std::bad_alloc&) {
}

// What is known with no file.
Frame FromMemory(const Mapping& mapping, std::uintptr_t address) {
  char buffer[1024];
  Frame frame;
  frame.function = Demangle(FindExportedName(mapping, address - 1));
  frame.module = mapping.module->path.empty() ? ExecutablePath(buffer) : mapping.module->path;
  frame.offset = address - mapping.bias;
  frame.build_id = ToHex(mapping.module->build_id);
  return frame;
}

}  // namespace

void VisitFrames(const TraceData& trace, std::size_t count,
                 FunctionRef<void(std::size_t index, const Frame&)> visit) {
  if (trace.remote() != nullptr) {
    for (const auto& [index, frame] : *trace.remote()) {
      if (index < count) visit(index, frame);
    }
    return;
  }
  const CancellationGuard guard;
  const ErrnoGuard errno_guard;
  for (std::size_t i = 0; i < count; ++i) {
    const auto visit_one = [&](const Frame& frame) { visit(i, frame); };
    const Mapping* const mapping = trace.mapping(i);
    if (mapping == nullptr) {
      Frame unknown;
      unknown.offset = trace.address(i);
      visit(i, unknown);
      continue;
    }
    const std::uintptr_t offset = trace.resume_address(i) - mapping->bias;
    if (VisitKnown(*mapping, offset, visit_one)) continue;
    Learn(*mapping, offset);
    if (!VisitKnown(*mapping, offset, visit_one))
      visit(i, FromMemory(*mapping, trace.resume_address(i)));
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
