// Each crossing, for a small error and for one with 100 frames and 20 causes.

#include <benchmark/benchmark.h>

#include <exception>
#include <nlohmann/json.hpp>
#include <string>

#include "bench/catching.h"
#include "bench/contender.h"
#include "enforce/absl_status.h"
#include "enforce/c_api.h"
#include "enforce/grpc.h"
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

struct Forms {
  enforce::Error error;
  absl::Status status = enforce::ToStatus(error);
  grpc::Status rpc = enforce::ToGrpcStatus(error);
  std::string json = enforce::ToJson(error);
  nlohmann::json document = nlohmann::json::parse(json);
};

void Add(const std::string& name, void (*cross)(const Forms&)) {
  for (const bool deep : {false, true}) {
    benchmark::RegisterBenchmark(
        (name + (deep ? "/deep" : "/small")).c_str(), [=](benchmark::State& state) {
          const Forms forms = {deep ? MakeError(100, 20) : MakeError(1, 0)};
          for ([[maybe_unused]] auto iteration : state) cross(forms);
        });
  }
}

void AddAll() {
  using benchmark::DoNotOptimize;
  using In = const Forms&;
  Add("throw and catch, for scale", [](In in) { Catching([&] { in.error.Throw(); }); });
  Add("throw into `CatchToC`",
      [](In in) { enforce_status_free(enforce::CatchToC([&] { in.error.Throw(); })); });
  Add("`ToStatus`", [](In in) { DoNotOptimize(enforce::ToStatus(in.error)); });
  Add("`ENFORCE_OK(status)` and catch", [](In in) { Catching([&] { ENFORCE_OK(in.status); }); });
  Add("`ToGrpcStatus`", [](In in) { DoNotOptimize(enforce::ToGrpcStatus(in.error)); });
  Add("`ENFORCE_OK(grpc_status)` and catch", [](In in) { Catching([&] { ENFORCE_OK(in.rpc); }); });
  Add("`ToJson`", [](In in) { DoNotOptimize(enforce::ToJson(in.error)); });
  Add("nlohmann's `dump` of it, for scale", [](In in) { DoNotOptimize(in.document.dump()); });
  Add("`FromJson`", [](In in) { DoNotOptimize(enforce::FromJson(in.json)); });
  Add("nlohmann's `parse` of it, for scale",
      [](In in) { DoNotOptimize(nlohmann::json::parse(in.json)); });
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::AddAll();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
