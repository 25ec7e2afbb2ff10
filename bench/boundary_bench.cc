// Each crossing, for a small error and for one with 100 frames and 20 causes.

#include <benchmark/benchmark.h>

#include <exception>
#include <string>

#include "bench/catching.h"
#include "bench/contender.h"
#include "enforce/absl_status.h"
#include "enforce/c_api.h"
#include "enforce/json.h"

namespace bench {
namespace {

enforce::Error MakeError(int depth, int causes) {
  std::exception_ptr cause;
  enforce::Error last("");
  for (int i = 0; i <= causes; ++i) {
    Descend(0, depth, [&] {
      try {
        ENFORCE_EQ(i, -1, enforce::errors::InvalidArgument("dim %d", i).CausedBy(cause));
      } catch (const enforce::Error& error) {
        cause = std::current_exception();
        last = error;
      }
    });
  }
  return last;
}

template <class Cross>
void Add(const std::string& name, Cross cross) {
  for (const bool deep : {false, true}) {
    benchmark::RegisterBenchmark(
        (name + (deep ? "/deep" : "/small")).c_str(), [=](benchmark::State& state) {
          const enforce::Error error = deep ? MakeError(100, 20) : MakeError(1, 0);
          const absl::Status status = enforce::ToStatus(error);
          const std::string json = enforce::ToJson(error);
          for ([[maybe_unused]] auto iteration : state) cross(error, status, json);
        });
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using bench::Add;
  using bench::Catching;
  using Error = const enforce::Error&;
  Add("throw and catch, for scale",
      [](Error error, auto&, auto&) { Catching<enforce::Error>([&] { error.Throw(); }); });
  Add("throw into `CatchToC`", [](Error error, auto&, auto&) {
    enforce_status_free(enforce::CatchToC([&] { error.Throw(); }));
  });
  Add("`ToStatus`",
      [](Error error, auto&, auto&) { benchmark::DoNotOptimize(enforce::ToStatus(error)); });
  Add("`ENFORCE_OK(status)` and catch",
      [](Error, auto& status, auto&) { Catching<enforce::Error>([&] { ENFORCE_OK(status); }); });
  Add("`ToJson`",
      [](Error error, auto&, auto&) { benchmark::DoNotOptimize(enforce::ToJson(error)); });
  Add("`FromJson`",
      [](Error, auto&, auto& json) { benchmark::DoNotOptimize(enforce::FromJson(json)); });
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
