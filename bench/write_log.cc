// Writes a server's log with as many traces as its argument says, each by another route.

#include <cstddef>
#include <iostream>
#include <string>

#include "bench/contender.h"
#include "enforce/trace.h"

int main(int argc, char** argv) {
  const std::size_t traces = argc > 1 ? std::stoul(argv[1]) : 1;
  for (std::size_t i = 0; i < traces; ++i) {
    for (int line = 0; line < 100; ++line) {
      std::cout << "I0102 08:00:00.000000 server.cc:71] request #" << i
                << " took 12 ms (batch 8)\n";
    }
    bench::Descend(i * 37, 34, [] { std::cout << enforce::StackTrace::Capture().ToString(); });
  }
}
