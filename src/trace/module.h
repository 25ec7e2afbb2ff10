// Which executable or shared library an address belongs to.

#ifndef ENFORCE_SRC_TRACE_MODULE_H_
#define ENFORCE_SRC_TRACE_MODULE_H_

#include <cstdint>
#include <string_view>

namespace enforce::internal {

// One build of one file. It is never freed, so a trace can name it after it has been unloaded.
struct Module {
  std::string_view path;      // As the loader has it: empty for the executable, perhaps relative.
  std::string_view build_id;  // Raw bytes; empty if there is none.
  bool permanent;             // Loaded at start-up, and so never unloaded.
};

// A module at an address, at the moment that it was found.
struct Mapping {
  bool Contains(std::uintptr_t address) const { return address - begin < size; }

  std::uintptr_t begin;
  std::uintptr_t size;
  std::uintptr_t bias;  // An address in memory, less the same address in the file.
  const Module* module;
  // `CountUnloads()` at that moment, if only that can tell this module from its successor; else 0.
  std::uint64_t unloads;
};

// `address` must be in code that stays loaded during the call, as the caller's own stack does. This
// opens no file. It takes the loader's lock only for a plugin that has no build id, or under a
// glibc older than 2.35.
bool FindMapping(std::uintptr_t address, Mapping& mapping) noexcept;

// How many modules the process has unloaded.
std::uint64_t CountUnloads() noexcept;

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_TRACE_MODULE_H_
