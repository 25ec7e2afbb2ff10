#ifndef ENFORCE_SRC_TRACE_RANGE_INDEX_H_
#define ENFORCE_SRC_TRACE_RANGE_INDEX_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A linker moves the code that it discards to address 0 or 1, or to the very top.
inline bool IsDiscarded(std::uint64_t address) { return address <= 1 || address >= UINT64_MAX - 1; }

// Finds the values that cover an address of code. Add them all first.
template <class Value>
class RangeIndex {
 public:
  struct Range {
    std::uint64_t begin;
    std::uint64_t end;
    Value value;
  };

  void Add(std::uint64_t begin, std::uint64_t end, const Value& value) {
    if (!IsDiscarded(begin) && begin < end) ranges_.push_back({begin, end, value});
  }

  void Reserve(std::size_t count) { ranges_.reserve(count); }

  const std::vector<Range>& ranges() const { return ranges_; }

  // By their start, and then in the order of `Add`.
  std::vector<Range> Find(std::uint64_t address) {
    // Sorting costs about as much as this many scans, and most programs print only a few frames.
    constexpr int kScans = 64;
    if (reach_.empty() && ++scans_ > kScans) Sort();
    std::size_t next = static_cast<std::size_t>(
        std::upper_bound(reach_.begin(), reach_.end(), address) - reach_.begin());
    std::vector<Range> found;
    for (; next < ranges_.size(); ++next) {
      const Range& range = ranges_[next];
      if (address - range.begin < range.end - range.begin) found.push_back(range);
      if (!reach_.empty() && range.begin > address) break;
    }
    return Sorted(found);
  }

 private:
  // `std::stable_sort` of libstdc++ 12 draws a warning from newer Clang.
  static std::vector<Range> Sorted(const std::vector<Range>& ranges) {
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    order.reserve(ranges.size());
    for (const Range& range : ranges) order.emplace_back(range.begin, order.size());
    std::sort(order.begin(), order.end());
    std::vector<Range> sorted;
    sorted.reserve(ranges.size());
    for (const auto& [begin, index] : order) sorted.push_back(ranges[index]);
    return sorted;
  }

  void Sort() {
    ranges_ = Sorted(ranges_);
    reach_.reserve(ranges_.size());
    for (const Range& range : ranges_)
      reach_.push_back(std::max(range.end, reach_.empty() ? 0 : reach_.back()));
  }

  std::vector<Range> ranges_;
  std::vector<std::uint64_t> reach_;  // Once they are sorted: the highest end up to each.
  int scans_ = 0;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_RANGE_INDEX_H_
