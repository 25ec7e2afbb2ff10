// How to find the file of an ELF module.

#ifndef ENFORCE_SRC_TRACE_MODULES_ELF_H_
#define ENFORCE_SRC_TRACE_MODULES_ELF_H_

#include <cstdint>
#include <string>

#include "src/trace/modules/module.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Whether a module is known to be still at its address. Throws `std::bad_alloc` if that can only be
// found out later.
bool IsStillLoaded(const Mapping& mapping);

// The file that is mapped at an address now. Its path holds after a `chdir` or a rename.
struct MappedPath {
  std::string path;
  bool deleted = false;
};
MappedPath FindMappedPath(std::uintptr_t address);

// Opens the executable, even if it has been deleted.
inline constexpr char kExecutable[] = "/proc/self/exe";

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_MODULES_ELF_H_
