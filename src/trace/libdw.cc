#include "src/trace/libdw.h"

#include <dlfcn.h>

#include <cerrno>
#include <new>
#include <optional>

#include "src/base/immortal.h"
#include "src/base/shared.h"

namespace enforce::internal {
namespace {

std::optional<Libdw> Open() {
  errno = 0;
  void* const library = dlopen("libdw.so.1", RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr && errno == ENOMEM) throw std::bad_alloc();
  bool complete = library != nullptr;
  const auto find = [&](const char* name) {
    void* const function = complete ? dlsym(library, name) : nullptr;
    complete = function != nullptr;
    return function;
  };
#define ENFORCE_LIBDW_FIND(name) reinterpret_cast<decltype(&::name)>(find(#name)),
  const Libdw libdw = {ENFORCE_LIBDW_FUNCTIONS(ENFORCE_LIBDW_FIND)};
#undef ENFORCE_LIBDW_FIND
  if (!complete) {
    dlerror();  // Or the program's next call would report our failure.
    return std::nullopt;
  }
  libdw.elf_version(EV_CURRENT);
  return libdw;
}

}  // namespace

// There is no lock around `Open`: a thread that holds the loader's lock may be on its way here.
const Libdw* Libdw::Load() {
  static Immortal<Lazy<std::optional<Libdw>>> lazy;
  const std::optional<Libdw>* const libdw = lazy->Get(Open);
  if (libdw == nullptr) throw std::bad_alloc();
  return libdw->has_value() ? &**libdw : nullptr;
}

}  // namespace enforce::internal
