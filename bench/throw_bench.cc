// Capturing and throwing, warm. A benchmark's name is `case/contender`.

#include <benchmark/benchmark.h>

#include <cstddef>
#include <string>
#include <thread>

#include "bench/catching.h"
#include "bench/contender.h"

namespace bench {
namespace {

void Capture(benchmark::State& state, const Contender& contender, int depth) {
  OnShortStack(depth, [&] {
    std::size_t frames = 0;
    for ([[maybe_unused]] auto iteration : state)
      benchmark::DoNotOptimize(frames = contender.capture());
    state.counters["frames"] = {static_cast<double>(frames), benchmark::Counter::kAvgThreads};
  });
}

void CatchNear(benchmark::State& state, const Contender& contender, int depth) {
  OnShortStack(depth, [&] {
    for ([[maybe_unused]] auto iteration : state)
      Catching([&] { contender.sites[7](-3, 4, "weights"); });
  });
}

void CatchFar(benchmark::State& state, const Contender& contender, int depth) {
  std::thread([&] {
    for ([[maybe_unused]] auto iteration : state) {
      Catching([&] {
        Descend(0, depth - kHarnessFrames, [&] { contender.sites[7](-3, 4, "weights"); });
      });
    }
  }).join();
}

// Each throw comes from another site, under other functions. The time includes the way down.
void ManySites(benchmark::State& state, const Contender& contender, int depth) {
  std::size_t route = 0;
  std::thread([&] {
    for ([[maybe_unused]] auto iteration : state) {
      route += 37;
      Descend(route, depth - kHarnessFrames,
              [&] { Catching([&] { contender.sites[route % kSites](-3, 4, "weights"); }); });
    }
  }).join();
}

using Case = void (*)(benchmark::State&, const Contender&, int depth);

void Add(const std::string& label, Case run, int frames, int threads = 1) {
  const std::string name =
      label + ", " + std::to_string(frames) + " frames" + (threads > 1 ? ", 2 threads" : "");
  for (const Contender& contender : Contenders()) {
    if (run == Capture ? contender.capture == nullptr : contender.sites[0] == nullptr) continue;
    benchmark::RegisterBenchmark((name + "/" + contender.name).c_str(), run, contender, frames)
        ->Threads(threads);
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  for (const int frames : {8, 36, 120}) bench::Add("capture", bench::Capture, frames);
  for (const int frames : {8, 36, 120}) bench::Add("throw, caught near", bench::CatchNear, frames);
  for (const int frames : {8, 36, 120}) bench::Add("throw, caught far", bench::CatchFar, frames);
  bench::Add("capture", bench::Capture, 36, 2);
  bench::Add("throw, caught near", bench::CatchNear, 36, 2);
  bench::Add("throw from many sites", bench::ManySites, 36);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
