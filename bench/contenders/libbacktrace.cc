#include <backtrace.h>
#include <cxxabi.h>

#include <cstdint>
#include <cstdlib>

#include "bench/contender.h"

namespace bench {
namespace {

int AppendFrame(void* text, std::uintptr_t /*pc*/, const char* file, int line, const char* symbol) {
  char* const name =
      symbol != nullptr ? abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr) : nullptr;
  if (name != nullptr) symbol = name;
  static_cast<std::string*>(text)
      ->append(symbol != nullptr ? symbol : "??")
      .append(" at ")
      .append(file != nullptr ? file : "??")
      .append(":")
      .append(std::to_string(line))
      .append("\n");
  std::free(name);
  return 0;
}

std::string Render() {
  static backtrace_state* const kState = backtrace_create_state(nullptr, 1, nullptr, nullptr);
  std::string text;
  backtrace_full(kState, 0, AppendFrame, [](void*, const char*, int) {}, &text);
  return text;
}

const bool kRegistered = Register({"libbacktrace", {}, nullptr, Render});

}  // namespace
}  // namespace bench
