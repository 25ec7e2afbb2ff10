// What each system's loader knows about a module. elf.cc, macho.cc and pe.cc implement this, and
// the rest of module.h but `FindMapping`.

#ifndef ENFORCE_SRC_TRACE_MODULES_IMAGE_H_
#define ENFORCE_SRC_TRACE_MODULES_IMAGE_H_

#include <cstdint>
#include <string_view>

#include "src/trace/modules/module.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Its texts point into the module, the loader or `storage`.
struct Image {
  Mapping range;  // With no `module`.
  std::string_view path;
  std::string_view build_id;
  char storage[1024];
};

// `address` must stay loaded while the image is used. This allocates nothing.
bool FindImage(std::uintptr_t address, Image& image) noexcept;

// Whether it is known never to be unloaded.
bool IsPermanent(const Image& image) noexcept;

// How many modules have been unloaded. False if that cannot be found out now.
bool CountUnloads(std::uint64_t& count) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_MODULES_IMAGE_H_
