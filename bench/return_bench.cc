// An error that is returned through 36 frames, beside the same error thrown through them.

#include <benchmark/benchmark.h>

#include <expected>
#include <string>

#include "bench/catching.h"
#include "enforce/absl_status.h"
#include "enforce/c_api.h"
#include "enforce/return.h"

namespace bench {
namespace {

constexpr int kFrames = 36;

// Each has work after its call, so that its frame stays.
template <int kDepth>
[[gnu::noinline]] void Throwing(int size) {
  if constexpr (kDepth == 1) {
    ENFORCE_EQ(size, 4, enforce::errors::InvalidArgument("dim %d of %s", 7, "weights"));
  } else {
    Throwing<kDepth - 1>(size);
  }
  benchmark::DoNotOptimize(size);
}

template <class Status, int kDepth>
[[gnu::noinline]] Status Returning(int size) {
  if constexpr (kDepth == 1) {
    ENFORCE_EQ_OR_RETURN(size, 4, enforce::errors::InvalidArgument("dim %d of %s", 7, "weights"));
  } else {
    ENFORCE_OK_OR_RETURN((Returning<Status, kDepth - 1>(size)));
  }
  benchmark::DoNotOptimize(size);
  return {};
}

void Add(const std::string& name, void (*fail)(int)) {
  const auto add = [&](const char* contender, void (*function)(int)) {
    benchmark::RegisterBenchmark((name + contender).c_str(), [=](benchmark::State& state) {
      for ([[maybe_unused]] auto iteration : state) function(3);
    });
  };
  add("/returned", fail);
  add("/thrown", [](int size) { Catching([&] { Throwing<kFrames>(size); }); });
}

template <class Status>
void Drop(int size) {
  benchmark::DoNotOptimize(Returning<Status, kFrames>(size));
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::Add("`std::expected`", bench::Drop<std::expected<void, enforce::Error>>);
  bench::Add("`absl::Status`", bench::Drop<absl::Status>);
  bench::Add("`enforce_status*`", [](int size) {
    enforce_status_free(bench::Returning<enforce_status*, bench::kFrames>(size));
  });
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
