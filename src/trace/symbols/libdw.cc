#include "src/trace/symbols/libdw.h"

#include <dlfcn.h>

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "src/platform/fork.h"
#include "src/platform/large_stack.h"
#include "src/platform/sanitizers.h"
#include "src/platform/wait.h"
#include "src/trace/symbols/dwarf.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

namespace {

constexpr char kName[] = "libdw.so.1";
constexpr int kFlags = RTLD_NOW | RTLD_LOCAL;

bool IsDefined(const char* name) { return dlsym(RTLD_DEFAULT, name) != nullptr; }

// Loads libdw into a namespace of its own, with its own C library and heap. `RTLD_DEEPBIND` would
// split the heap under tcmalloc or a sanitizer.
void* OpenIsolated() {
#ifdef LM_ID_NEWLM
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
#else
  return nullptr;
#endif
}

// libdw's own handler ends the process.
__attribute__((noreturn)) void ThrowBadAlloc() { throw std::bad_alloc(); }

class LibdwReader final : public DebugReader {
 public:
  explicit LibdwReader(const Libdw& libdw) : dw_(libdw) {}

  std::unique_ptr<DebugInfo> Open(const ElfFile& file) const override {
    Dwarf* const dwarf = dw_.dwarf_begin(file.mapped.descriptor(), DWARF_C_READ);
    if (dwarf == nullptr) return nullptr;
    absl::Cleanup end = [&] { dw_.dwarf_end(dwarf); };
    dw_.dwarf_new_oom_handler(dwarf, ThrowBadAlloc);
    dw_.elf_cntl(dw_.dwarf_getelf(dwarf), ELF_C_FDDONE);
    if (!HasItsSharedPart(file, dwarf)) return nullptr;
    auto info = std::make_unique<DwarfInfo>(dw_, dwarf);
    std::move(end).Cancel();
    return info;
  }

  std::uint32_t Checksum(std::string_view bytes) const override {
    return static_cast<std::uint32_t>(dw_.crc32_z(0, bytes.data(), bytes.size()));
  }

  std::string DecompressXz(std::string_view bytes) const override {
    constexpr std::size_t kLimit = std::size_t{1} << 30;
    constexpr int kBufferTooSmall = 10;
    for (std::size_t size = 8 * bytes.size();
         dw_.lzma_stream_buffer_decode != nullptr && size != 0 && size <= kLimit; size *= 4) {
      std::string out(size, '\0');
      std::uint64_t memory = kLimit;
      std::size_t read = 0;
      std::size_t written = 0;
      const int result = dw_.lzma_stream_buffer_decode(&memory, 0, nullptr, bytes.data(), &read,
                                                       bytes.size(), out.data(), &written, size);
      if (result != kBufferTooSmall) return out.substr(0, result == 0 ? written : 0);
    }
    return {};
  }

  // The block is never touched, and is too large for glibc to adjust its thresholds to it.
  bool HasHeadroom() const override {
    void* volatile const block = dw_.malloc(std::size_t{33} << 20);
    const bool allocated = block != nullptr;
    dw_.free(block);
    return allocated;
  }

 private:
  // dwz moves names into a file that several programs share. libdw takes whatever is at its path.
  bool HasItsSharedPart(const ElfFile& file, Dwarf* dwarf) const {
    const std::string_view link = file.image.Section(".gnu_debugaltlink");
    if (link.empty()) return true;
    Dwarf* const shared = dw_.dwarf_getalt(dwarf);
    const void* id = nullptr;
    const ssize_t size =
        shared != nullptr ? dw_.dwelf_elf_gnu_build_id(dw_.dwarf_getelf(shared), &id) : 0;
    return size > 0 &&
           link.substr(link.find('\0') + 1) ==
               std::string_view(static_cast<const char*>(id), static_cast<std::size_t>(size));
  }

  Libdw dw_;
};

std::optional<LibdwReader> OpenLibdw() {
  const LoaderPass pass;
  if (!pass) throw std::bad_alloc();
  // A static executable can load a library, but that library's thread-local data does not work.
  if (!IsDefined("dlopen")) return std::nullopt;
  // libdw calls its own functions by names that libdwarf has too. And the LeakSanitizer of GCC 12
  // or Clang 14 can misread libdw's thread-local data, and crash at exit.
  const bool names_taken = IsDefined("dwarf_formstring");
  errno = 0;
  void* library = names_taken || SanitizerOwnsHeap() ? OpenIsolated() : nullptr;
  const bool isolated = library != nullptr;
  if (!isolated && !names_taken) library = dlopen(kName, kFlags);
  if (library == nullptr && (IsShortage(errno) || !HasFreeDescriptors())) throw std::bad_alloc();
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
  const bool usable = complete;
  ENFORCE_LIBDW_FIND(lzma_stream_buffer_decode)
#undef ENFORCE_LIBDW_FIND
  dlerror();  // Or the program's next call would report our failure.
  return usable ? std::optional<LibdwReader>(libdw) : std::nullopt;
}

}  // namespace

// There is no lock around `OpenLibdw`: a thread that holds the loader's lock may be on its way
// here.
const DebugReader* DebugReader::Load() {
  using Loaded = std::optional<LibdwReader>;
  static std::atomic<const Loaded*> shared{nullptr};
  const Loaded* loaded = LoadShared(shared);
  if (loaded == nullptr) {
    std::unique_ptr<const Loaded> fresh;
    RunOnLargeStack([&] { fresh = std::make_unique<const Loaded>(OpenLibdw()); });
    if (Publish(shared, loaded, fresh.get())) loaded = fresh.release();
  }
  return loaded->has_value() ? &**loaded : nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
