#ifndef ENFORCE_SRC_TRACE_SYMBOLS_RANGE_INDEX_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_RANGE_INDEX_H_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A linker moves the code that it discards to address 0 or 1, or to the very top.
inline bool IsDiscarded(std::uint64_t address) { return address <= 1 || address >= UINT64_MAX - 1; }

// Finds the value that covers an address of code.
template <class Value>
class RangeIndex {
 public:
  void Add(std::uint64_t begin, std::uint64_t end, const Value& value) {
    if (!IsDiscarded(begin) && begin < end) ranges_.push_back({begin, end, value});
  }

  // Call it after the last `Add`.
  void Sort() {
    std::stable_sort(ranges_.begin(), ranges_.end(),
                     [](const Range& a, const Range& b) { return a.end < b.end; });
  }

  // Null if there is none.
  const Value* Find(std::uint64_t address) const {
    const auto range = FirstToEndAfter(address);
    return range != ranges_.end() && range->begin <= address ? &range->value : nullptr;
  }

  // Among ranges that overlap, the one that starts at `begin`. Arm marks Thumb in the lowest bit.
  const Value* Find(std::uint64_t address, std::uint64_t begin) const {
    const auto range = std::find_if(FirstToEndAfter(address), ranges_.end(),
                                    [&](const Range& r) { return (r.begin | 1) == (begin | 1); });
    return range != ranges_.end() ? &range->value : nullptr;
  }

 private:
  struct Range {
    std::uint64_t begin;
    std::uint64_t end;
    Value value;
  };

  typename std::vector<Range>::const_iterator FirstToEndAfter(std::uint64_t address) const {
    return std::partition_point(ranges_.begin(), ranges_.end(),
                                [&](const Range& r) { return r.end <= address; });
  }

  std::vector<Range> ranges_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_RANGE_INDEX_H_
