// How the cost of an error grows with its size. Each case raises one, reports it, and takes it
// through JSON. A benchmark's name is `case/size`.

#include <benchmark/benchmark.h>
#include <malloc.h>
#include <pthread.h>

#include <cstddef>
#include <exception>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "enforce/enforce.h"
#include "enforce/json.h"
#include "enforce/report.h"

namespace bench {
namespace {

void Message(std::size_t size) { ENFORCE_THROW(std::string(size, 'm')); }

void Operand(std::size_t size) { ENFORCE_NE(std::vector<int>(size), std::vector<int>(size)); }

void Notes(std::size_t size) {
  ENFORCE_CONTEXT("running layer %d", size);
  if (size > 1) Notes(size - 1);
  ENFORCE_EQ(size, 0);
}

void Causes(std::size_t size) {
  std::exception_ptr cause;
  for (std::size_t i = 0; i <= size; ++i) {
    try {
      ENFORCE_THROW(enforce::errors::Unavailable("attempt %d", i).CausedBy(cause));
    } catch (...) {
      cause = std::current_exception();
    }
  }
  std::rethrow_exception(cause);
}

std::size_t HeapInUse() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

using Held = const std::function<void()>&;

// Calls `held` while the error and all that was made from it are alive.
template <void (*Raise)(std::size_t size)>
void Handle(std::size_t size, Held held) {
  try {
    Raise(size);
  } catch (const enforce::Error& error) {
    std::string report = enforce::Report(error);
    benchmark::DoNotOptimize(report);
    const std::string json = enforce::ToJson(error);
    const std::exception_ptr copy = enforce::FromJson(json);
    held();
  }
}

// Calls `held` while each thread holds its last error.
void Threads(std::size_t size, Held held) {
  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, nullptr, static_cast<unsigned>(size) + 1);
  const auto meet = [&](Held between) {
    pthread_barrier_wait(&barrier);
    between();
    pthread_barrier_wait(&barrier);
  };
  std::vector<std::thread> threads(size);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (int i = 1; i < 20; ++i) Handle<Notes>(1, [] {});
      Handle<Notes>(1, [&] { meet([] {}); });
    });
  }
  meet(held);
  for (std::thread& thread : threads) thread.join();
  pthread_barrier_destroy(&barrier);
}

using Case = void (*)(std::size_t size, Held held);

void Run(benchmark::State& state, Case run, std::size_t size) {
  for ([[maybe_unused]] auto iteration : state) run(size, [] {});
  // On a new thread, which has no freed blocks cached that would count as in use.
  std::thread([&] {
    const std::size_t before = HeapInUse();
    run(size, [&] { state.counters["bytes"] = static_cast<double>(HeapInUse() - before); });
  }).join();
}

void Add(const std::string& name, Case run, std::size_t usual) {
  for (const std::size_t times : {1U, 10U, 100U}) {
    const std::string label =
        std::to_string(usual) + ' ' + name + '/' + std::to_string(times) + 'x';
    benchmark::RegisterBenchmark(label.c_str(), Run, run, usual * times)->UseRealTime();
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::Add("bytes of message", bench::Handle<bench::Message>, 1000);
  bench::Add("elements in each operand", bench::Handle<bench::Operand>, 1000);
  bench::Add("notes", bench::Handle<bench::Notes>, 2);
  bench::Add("causes", bench::Handle<bench::Causes>, 3);
  bench::Add("threads, 20 errors each", bench::Threads, 2);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
