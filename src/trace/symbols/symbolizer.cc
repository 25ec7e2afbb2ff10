// The process's cache of symbols.

#include "src/trace/symbols/symbolizer.h"

#include <memory>
#include <new>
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
  std::uint64_t unloads = 0;  // With no build id, only this tells a module from its successor.
  std::unique_ptr<ModuleSymbols> symbols;
  std::unordered_map<std::uintptr_t, std::vector<Frame>> frames_by_offset;
};
Guarded<std::unordered_map<const Module*, Known>> the_cache;

enum class Lookup { kVisited, kNotInFiles, kNotAsked };

Lookup VisitKnown(const Mapping& mapping, std::uintptr_t offset,
                  FunctionRef<void(const Frame&)> visit) {
  const auto cache = the_cache.Lock();
  const auto known = cache->find(mapping.module);
  if (known == cache->end() || known->second.unloads != mapping.unloads) return Lookup::kNotAsked;
  const auto frames = known->second.frames_by_offset.find(offset);
  if (frames == known->second.frames_by_offset.end()) return Lookup::kNotAsked;
  for (const Frame& frame : frames->second) visit(frame);
  return frames->second.empty() ? Lookup::kNotInFiles : Lookup::kVisited;
}

// Nothing that was learnt while memory or descriptors were short is kept.
void Learn(const Mapping& mapping, std::uintptr_t offset) try {
  if (!ModuleSymbols::Prepare()) return;
  const auto cache = the_cache.Lock();
  Known& known = (*cache)[mapping.module];
  RunOnLargeStack([&] {
    absl::Cleanup forget = [&] { known.symbols.reset(); };
    if (known.unloads != mapping.unloads) known = {mapping.unloads, nullptr, {}};
    if (known.symbols == nullptr) known.symbols = ModuleSymbols::Open(mapping);
    known.frames_by_offset.emplace(offset, known.symbols != nullptr
                                               ? known.symbols->Resolve(mapping, offset)
                                               : std::vector<Frame>());
    std::move(forget).Cancel();
  });
} catch (const std::bad_alloc&) {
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
