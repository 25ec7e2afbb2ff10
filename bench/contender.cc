#include "bench/contender.h"

namespace bench {
namespace {

#if defined(BENCH_ONE_SMALL_FILE) || \
    defined(__clang_analyzer__)  // It takes minutes over thousands.
constexpr std::size_t kHops = 8;
#else
constexpr std::size_t kHops = 4096;
#endif

using Hop = void (*)(int depth, void (*bottom)(void*), void* context);
Hop HopAt(std::size_t index);

template <std::size_t kIndex>
void HopFrom(int depth, void (*bottom)(void*), void* context) {
  char local[8 + kIndex % 7 * 16];
  depth <= 1 ? bottom(context) : HopAt(kIndex + 1)(depth - 1, bottom, context);
  asm volatile("" : : "r"(local), "i"(kIndex) : "memory");
}

template <std::size_t... kIndex>
constexpr std::array<Hop, kHops> AllHops(std::index_sequence<kIndex...> /*indices*/) {
  return {HopFrom<kIndex>...};
}

__attribute__((noinline)) Hop HopAt(std::size_t index) {
  static constexpr std::array<Hop, kHops> kAll = AllHops(std::make_index_sequence<kHops>());
  return kAll[index % kHops];
}

}  // namespace

std::vector<Contender>& Contenders() {
  static std::vector<Contender> contenders;
  return contenders;
}

bool Register(const Contender& contender) {
  Contenders().push_back(contender);
  return true;
}

void Descend(std::size_t route, int depth, void (*bottom)(void*), void* context) {
  HopAt(route)(depth, bottom, context);
}

}  // namespace bench
