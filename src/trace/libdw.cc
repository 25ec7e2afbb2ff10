#include "src/trace/libdw.h"

#include <dlfcn.h>

#include <cerrno>
#include <new>
#include <optional>

#include "src/base/immortal.h"
#include "src/base/shared.h"

namespace enforce::internal {
namespace {

constexpr char kName[] = "libdw.so.1";

bool IsDefined(const char* name) { return dlsym(RTLD_DEFAULT, name) != nullptr; }

// Whether libdw gets a namespace of its own, and with it a C library and a heap. `RTLD_DEEPBIND`
// would split the heap under tcmalloc or a sanitizer.
bool NeedsIsolation() {
  // It calls its own functions by names that libdwarf has too. And the LeakSanitizer of GCC 12 or
  // Clang 14 misreads its thread-local data, and crashes at exit.
  return IsDefined("dwarf_formstring") || IsDefined("__sanitizer_get_allocated_size");
}

std::optional<Libdw> Open() {
  // A static executable can load a library, but that library's thread-local data does not work.
  if (!IsDefined("dlopen")) return std::nullopt;
  const bool isolated = NeedsIsolation();
  errno = 0;
  void* const library = isolated ? dlmopen(LM_ID_NEWLM, kName, RTLD_NOW | RTLD_LOCAL)
                                 : dlopen(kName, RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr && errno == ENOMEM) throw std::bad_alloc();
  bool complete = library != nullptr;
  const auto find = [&](const char* name) {
    void* const function = complete ? dlsym(library, name) : nullptr;
    complete = function != nullptr;
    return function;
  };
#define ENFORCE_LIBDW_FIND(name) libdw.name = reinterpret_cast<decltype(libdw.name)>(find(#name));
  Libdw libdw = {};
  ENFORCE_LIBDW_FUNCTIONS(ENFORCE_LIBDW_FIND)
  if (isolated) {
    ENFORCE_LIBDW_FIND(malloc)
    ENFORCE_LIBDW_FIND(free)
  }
#undef ENFORCE_LIBDW_FIND
  dlerror();  // Or the program's next call would report our failure.
  if (!complete) return std::nullopt;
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
