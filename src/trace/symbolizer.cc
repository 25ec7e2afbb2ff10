// The process's cache of symbols.

#include "src/trace/symbolizer.h"

#include <cerrno>
#include <memory>
#include <mutex>
#include <new>
#include <unordered_map>

#include "absl/cleanup/cleanup.h"
#include "src/platform/cancellation.h"
#include "src/platform/fork_gate.h"
#include "src/platform/immortal.h"
#include "src/trace/libdw.h"
#include "src/trace/module_symbols.h"

namespace enforce::internal {
namespace {

using Cache = std::unordered_map<const Module*, std::unique_ptr<ModuleSymbols>>;

std::mutex cache_mutex;

const std::vector<Frame>& Resolve(const Libdw* libdw, const Mapping& mapping,
                                  std::uintptr_t address) {
  static Immortal<Cache> cache;
  std::unique_ptr<ModuleSymbols>& symbols = (*cache)[mapping.module];
  // Nothing that was learnt while memory was short is kept.
  absl::Cleanup forget = [&] { symbols.reset(); };
  errno = 0;
  if (symbols == nullptr || !symbols->Describes(mapping)) {
    symbols = std::make_unique<ModuleSymbols>(libdw, mapping);
  }
  const std::vector<Frame>& frames = symbols->Resolve(mapping, address);
  if (errno == ENOMEM) throw std::bad_alloc();
  std::move(forget).Cancel();
  return frames;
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
  const absl::Cleanup restore_errno = [saved = errno] { errno = saved; };
  const ForkGate::Pass pass(outer_gate);
  const Libdw* const libdw = Libdw::Load();
  const std::lock_guard<std::mutex> lock(cache_mutex);
  for (std::size_t i = 0; i < count; ++i) {
    if (const Mapping* const mapping = trace.mapping(i)) {
      for (const Frame& frame : Resolve(libdw, *mapping, trace.resume_address(i))) visit(i, frame);
    } else {
      Frame unknown;
      unknown.offset = trace.address(i);
      visit(i, unknown);
    }
  }
}

}  // namespace enforce::internal
