// Fails a check three calls deep, and prints the trace. The tests find the lines by their comments.

#include <enforce/enforce.h>
#include <enforce/trace.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

namespace model {

__attribute__((always_inline)) inline void Validate(int rank, const std::string& name) {
  ENFORCE_NE(rank, -1, "the rank of %s", name);
  ENFORCE_NE(rank, 7, "the rank of %s", name);  // Validate
  ENFORCE_NE(rank, -2, "the rank of %s", name);
}

__attribute__((noinline)) int Load(int rank, const std::string& name) {
  Validate(rank, name);  // Load
  return rank;
}

}  // namespace model

namespace {

volatile int rank = 7;

__attribute__((noinline)) int Serve(const std::string& name) {
  return model::Load(rank, name) + rank;  // Serve
}

void PrintOwnLine() {
  std::printf("line %d\n", enforce::Error("text").trace().frames().at(0).line);  // PrintOwnLine
}

__attribute__((constructor(101))) void BeforeMain() {
  if (std::getenv("CHAIN_OUTSIDE_MAIN") == nullptr) return;
  std::atexit(PrintOwnLine);
  PrintOwnLine();
}

}  // namespace

// The argument is a shell command to run between the throw and the reading, or `silent`.
int main(int argc, char** argv) {
  const std::string command = argc > 1 ? argv[1] : "";
  try {
    return Serve(command);  // main
  } catch (const enforce::Error& error) {
    if (command == "silent") return std::puts(error.what()) < 0 ? 1 : 0;
    // NOLINTNEXTLINE(bugprone-command-processor)
    if (!command.empty() && std::system(command.c_str()) != 0) return 1;
    if (chdir("/") != 0) return 1;
    std::fputs(error.trace().ToString().c_str(), stdout);
    if (std::getenv("CHAIN_THREAD") != nullptr) std::thread(PrintOwnLine).join();
  }
}
