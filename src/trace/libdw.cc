#include "src/trace/libdw.h"

#include <dlfcn.h>

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <new>
#include <optional>

#include "src/platform/immortal.h"
#include "src/platform/shared.h"
#include "src/platform/wait.h"

namespace enforce::internal {

namespace {

constexpr char kName[] = "libdw.so.1";
constexpr int kFlags = RTLD_NOW | RTLD_LOCAL;

bool IsDefined(const char* name) { return dlsym(RTLD_DEFAULT, name) != nullptr; }

// Loads libdw into a namespace of its own, with its own C library and heap. `RTLD_DEEPBIND` would
// split the heap under tcmalloc or a sanitizer.
void* OpenIsolated() {
  // Each namespace takes static thread-local storage, which later libraries need too. So threads
  // take turns, and copies of this library stop at the number that glibc sets room aside for.
  constexpr Lmid_t kMaxNamespaces = 4;
  static std::atomic<bool> busy{false};
  static std::atomic<void*> library{nullptr};
  WaitBrieflyFor([] { return !busy.exchange(true); });
  if (void* const opened = library == nullptr ? dlmopen(LM_ID_NEWLM, kName, kFlags) : nullptr) {
    Lmid_t id = 0;
    dlinfo(opened, RTLD_DI_LMID, &id);
    if (id < kMaxNamespaces) {
      library = opened;
    } else {
      dlclose(opened);
    }
  }
  busy = false;
  return library;
}

std::optional<Libdw> Open() {
  // A static executable can load a library, but that library's thread-local data does not work.
  if (!IsDefined("dlopen")) return std::nullopt;
  // libdw calls its own functions by names that libdwarf has too. And the LeakSanitizer of GCC 12
  // or Clang 14 can misread libdw's thread-local data, and crash at exit.
  const bool names_taken = IsDefined("dwarf_formstring");
  errno = 0;
  void* library = names_taken || SanitizerOwnsHeap() ? OpenIsolated() : nullptr;
  const bool isolated = library != nullptr;
  if (!isolated && !names_taken) library = dlopen(kName, kFlags);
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
