// The libraries under test, behind one interface, and a stack to test them on.

#ifndef ENFORCE_BENCH_CONTENDER_H_
#define ENFORCE_BENCH_CONTENDER_H_

#include <array>
#include <cstddef>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace bench {

#ifdef BENCH_ONE_SMALL_FILE
inline constexpr std::size_t kSites = 8;
#else
inline constexpr std::size_t kSites = 256;
#endif

// Fails a check that `actual` is `expected`, with a message that has both and `name`.
using Fail = void (*)(int actual, int expected, const char* name);

// A member is null if the library has no such thing.
struct Contender {
  const char* name;
  std::array<Fail, kSites> sites;
  std::size_t (*capture)();  // Returns the number of frames.
  std::string (*render)();   // Captures a trace and returns its text.
};

// Those that are linked in.
std::vector<Contender>& Contenders();
bool Register(const Contender& contender);

template <template <std::size_t> class Site, std::size_t... kIndex>
constexpr std::array<Fail, kSites> SitesOf(std::index_sequence<kIndex...> /*indices*/) {
  return {Site<kIndex>::Fail...};
}
template <template <std::size_t> class Site>
constexpr std::array<Fail, kSites> SitesOf() {
  return SitesOf<Site>(std::make_index_sequence<kSites>());
}

// Calls `bottom(context)` under `depth` more frames. There are 4,096 functions to take them from,
// and `route` says which.
void Descend(std::size_t route, int depth, void (*bottom)(void*), void* context);

template <class Bottom>
void Descend(std::size_t route, int depth, Bottom bottom) {
  Descend(route, depth, [](void* context) { (*static_cast<Bottom*>(context))(); }, &bottom);
}

// The frames that libc's thread start and a benchmark add to a descent.
inline constexpr int kHarnessFrames = 6;

// A thread of its own leaves Google Benchmark's frames out, so that the stack's depth is as stated.
template <class Body>
void OnShortStack(int frames, Body body) {
  std::thread([&] { Descend(0, frames - kHarnessFrames, body); }).join();
}

}  // namespace bench

#endif  // ENFORCE_BENCH_CONTENDER_H_
