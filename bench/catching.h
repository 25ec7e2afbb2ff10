#ifndef ENFORCE_BENCH_CATCHING_H_
#define ENFORCE_BENCH_CATCHING_H_

#include <benchmark/benchmark.h>

#include <exception>

namespace bench {

// Runs `body`, and catches what it throws as a `Class`.
template <class Class = std::exception, class Body>
void Catching(Body body) {
  try {
    body();
  } catch (const Class& error) {
    benchmark::DoNotOptimize(&error);
  }
}

}  // namespace bench

#endif  // ENFORCE_BENCH_CATCHING_H_
