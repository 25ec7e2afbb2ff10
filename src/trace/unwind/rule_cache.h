#ifndef ENFORCE_SRC_TRACE_UNWIND_RULE_CACHE_H_
#define ENFORCE_SRC_TRACE_UNWIND_RULE_CACHE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A frame rule in 24 bits. Apart from these two, the values are the architecture's to define.
using PackedRule = std::uint32_t;
inline constexpr PackedRule kUnsupportedRule = 0;
inline constexpr PackedRule kOutermostRule = 1;
inline constexpr PackedRule kMaxPackedRule = 0xFFFFFF;

// Maps a return address to its rule. An entry is one atomic word, so threads share the cache with
// no lock, and a hit writes nothing.
template <int kIndexBits>
class RuleCache {
 public:
  // Of `key`, the low `40 + kIndexBits` bits count: the index and the entry's tag hold them all.
  template <class Compute>
  PackedRule Get(std::uint64_t key, Compute compute) {
    const std::uint64_t hash = key * ((kGoldenRatio >> kUnusedBits | 1) << kUnusedBits);
    const std::uint64_t tag = hash << kIndexBits;
    Bucket& bucket = buckets_[hash >> (64 - kIndexBits)];
    std::size_t way = 0;
    for (; way < kWays; ++way) {
      const std::uint64_t entry = bucket.entries[way].load(std::memory_order_relaxed);
      if (ENFORCE_INTERNAL_LIKELY((entry ^ tag) <= kMaxPackedRule)) {
        return static_cast<PackedRule>(entry ^ tag);
      }
      if (entry == 0) break;
    }
    const PackedRule rule = compute();
    if (way == kWays) way = evictions_.fetch_add(1, std::memory_order_relaxed) % kWays;
    bucket.entries[way].store(tag | rule, std::memory_order_relaxed);
    return rule;
  }

  bool has_evicted() const { return evictions_.load(std::memory_order_relaxed) != 0; }

 private:
  static constexpr int kRuleBits = 24;
  static constexpr int kUnusedBits = kRuleBits - kIndexBits;
  static constexpr std::size_t kWays = 8;
  static constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

  struct alignas(64) Bucket {
    std::atomic<std::uint64_t> entries[kWays];
  };

  std::atomic<std::size_t> evictions_;
  Bucket buckets_[std::size_t{1} << kIndexBits];
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_UNWIND_RULE_CACHE_H_
