#include "src/trace/trace_data.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

StackTrace TraceData::From(const Stack& stack, const void* return_address) noexcept {
  const std::uintptr_t* const end = stack.addresses + stack.size;
  const std::uintptr_t* first =
      std::find(stack.addresses, end, reinterpret_cast<std::uintptr_t>(return_address));
  if (first == end) first = stack.addresses;
  const auto found = static_cast<std::size_t>(end - first);
  const std::size_t size = std::min(found, StackTrace::kMaxDepth);

  void* const memory = std::malloc(sizeof(TraceData) + stack.mappings.size() * sizeof(Mapping) +
                                   size * sizeof(std::uintptr_t));
  if (memory == nullptr) return {};
  auto* const data = new (memory) TraceData;
  auto* const mappings = reinterpret_cast<Mapping*>(data + 1);
  auto* const addresses = reinterpret_cast<std::uintptr_t*>(
      std::uninitialized_copy(stack.mappings.begin(), stack.mappings.end(), mappings));
  std::uninitialized_copy_n(first, size, addresses);
  data->truncated_ = size < found || stack.size == Stack::kCapacity;
  data->addresses_ = {addresses, size};
  data->mappings_ = {mappings, stack.mappings.size()};
  for (const Mapping& mapping : data->mappings_) {
    if (!mapping.module->permanent) mapping.module->traces.fetch_add(1, std::memory_order_relaxed);
  }
  return StackTrace(data);
}

StackTrace TraceData::FromRemoteText(std::string_view text) {
  auto frames = std::make_unique<const std::vector<IndexedFrame>>(ParseTrace(text));
  Stack stack;
  stack.size = frames->empty() ? 0 : frames->back().index + 1;
  std::fill_n(stack.addresses, stack.size, 0);
  StackTrace trace = frames->empty() ? StackTrace() : From(stack, nullptr);
  if (auto* const data = const_cast<TraceData*>(trace.data_)) {
    data->remote_ = std::move(frames);
    data->truncated_ = text.contains(kCutRemark);
  }
  return trace;
}

void TraceData::Unref() const {
  if (!references_.Remove()) return;
  for (const Mapping& mapping : mappings_) {
    if (mapping.module->permanent || --mapping.module->traces != 0) continue;
    if (const auto after_last_trace = mapping.module->after_last_trace.load()) after_last_trace();
  }
  this->~TraceData();
  std::free(const_cast<TraceData*>(this));
}

const Mapping* TraceData::mapping(std::size_t index) const {
  for (const Mapping& candidate : mappings_) {
    if (candidate.Contains(resume_address(index) - 1)) return &candidate;
  }
  return nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
