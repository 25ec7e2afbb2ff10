// With `PLUGIN`, a plugin with its own copy of the library. Without, a program that reads a trace
// in each plugin that it is given, on many threads at once, and then in a child.

#ifdef PLUGIN

#include <enforce/trace.h>

extern "C" bool HasLines() {
  return enforce::StackTrace::Capture().frames().at(0).line == __LINE__;
}

#else

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <thread>

namespace {

using Read = bool (*)();

bool OnManyThreads(Read has_lines) {
  std::atomic<bool> all{true};
  std::thread threads[8];
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      if (!has_lines()) all = false;
    });
  }
  for (std::thread& thread : threads) thread.join();
  return all;
}

}  // namespace

int main(int argc, char** argv) {
  Read has_lines = nullptr;
  int with_lines = 0;
  for (int i = 1; i < argc; ++i) {
    has_lines = reinterpret_cast<Read>(dlsym(dlopen(argv[i], RTLD_NOW), "HasLines"));
    if (OnManyThreads(has_lines)) ++with_lines;
  }
  if (fork() == 0) _exit(has_lines != nullptr && has_lines() ? 0 : 1);
  int status = -1;
  wait(&status);
  std::printf("%d of %d have lines; the child gave %d\n", with_lines, argc - 1, status);
}

#endif
