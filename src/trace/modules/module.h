// Which executable or shared library an address belongs to.

#ifndef ENFORCE_SRC_TRACE_MODULES_MODULE_H_
#define ENFORCE_SRC_TRACE_MODULES_MODULE_H_

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// One build of one file. It is never freed, so a trace can name it after it has been unloaded.
struct Module {
  std::string_view path;  // As the loader has it: perhaps relative, or empty for the executable.
  std::string_view build_id;  // Raw bytes; empty if there is none.
  bool permanent;             // Loaded at start-up, and so never unloaded.

  // In nanoseconds since 1970. For a plugin it is when it was first on a stack, which is later.
  std::int64_t loaded_at;

  // Unless it is permanent: how many traces have a frame in it, and what the last of them calls.
  mutable std::atomic<int> traces{0};
  mutable std::atomic<void (*)()> after_last_trace{nullptr};
};

// A module at an address, at the moment that it was found.
struct Mapping {
  bool Contains(std::uintptr_t address) const { return address - begin < size; }

  bool operator==(const Mapping& other) const {
    return module == other.module && bias == other.bias && unloads == other.unloads;
  }

  std::uintptr_t begin;
  std::uintptr_t size;
  std::uintptr_t bias;  // An address in memory, less the same address in the file.
  const Module* module;
  // How many modules had been unloaded, if only that can tell this module from its successor; else
  // 0.
  std::uint64_t unloads;
};

// `address` must be in code that stays loaded during the call, as the caller's own stack does. This
// opens no file. Under glibc 2.35 and later, it takes the loader's lock only for a plugin that has
// no build id.
bool FindMapping(std::uintptr_t address, Mapping& mapping) noexcept;

// Whether any module is there now. Unlike `FindMapping`, it takes any address.
bool IsInModule(std::uintptr_t address) noexcept;

// When the process started, in the unit of `Module::loaded_at`.
std::int64_t StartOfProcess();

// The name that the module exports for the function at `address`; empty if it has none, or is gone.
// It takes the loader's lock.
std::string FindExportedName(const Mapping& mapping, std::uintptr_t address);

// The path of the executable, found with no descriptor and no allocation. It may be in `buffer`.
std::string_view ExecutablePath(char (&buffer)[1024]) noexcept;

// Whether the address is in the code at which the process starts.
bool IsEntryPoint(std::uintptr_t address) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_MODULES_MODULE_H_
