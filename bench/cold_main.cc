// What happens only once in a process, for the one contender that is linked in. With the argument
// `throw` or `render`, prints the first time and the later time in microseconds, then the peak
// memory.

#include <chrono>
#include <exception>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>

#include "bench/contender.h"

// In a compilation unit as large as real ones are, if the program has ballast.
__attribute__((weak)) void ThroughBallast(void (*next)()) { next(); }

namespace bench {
namespace {

constexpr int kDepth = 28;  // 36 with the frames around them.
bool renders = false;

void Once() {
  const Contender& contender = Contenders().front();
  if (renders) {
    if (contender.render().find("contender.cc") == std::string::npos) std::terminate();
    return;
  }
  try {
    contender.sites[7](-3, 4, "weights");
  } catch (const std::exception&) {
    return;
  }
  std::terminate();
}

double Microseconds(int times) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < times; ++i) Once();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
             .count() /
         times;
}

// `getrusage` would count the process that started this one.
double PeakMegabytes() {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  status >> kilobytes;
  return kilobytes / 1024;
}

void Measure() {
  Descend(0, kDepth, [] {
    const double first = Microseconds(1);
    const double peak = PeakMegabytes();
    Microseconds(1);
    std::cout << first << ' ' << Microseconds(2000) << ' ' << peak << '\n';
  });
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::renders = argc > 1 && std::string_view(argv[1]) == "render";
  ThroughBallast(bench::Measure);
}
