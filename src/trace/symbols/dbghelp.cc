// Symbols from PDBs, through Windows' DbgHelp, and from the DWARF that MinGW puts in a module.

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <new>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "enforce/internal/platform/paths.h"
#include "src/platform/shared.h"
#include "src/platform/windows/api.h"
#include "src/trace/modules/pe.h"
#include "src/trace/object/pe.h"
#include "src/trace/symbols/demangle.h"
#include "src/trace/symbols/dwarf_frames.h"
#include "src/trace/symbols/module_symbols.h"
#include "src/trace/symbols/place.h"

// It needs <windows.h> first.
#include <dbghelp.h>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// It is loaded when a trace is first read, from the system's folder and no other.
class DbgHelp {
  template <class Signature>
  struct Function {
    Function(HMODULE library, const char* name)
        : call(reinterpret_cast<Signature*>(
              reinterpret_cast<void*>(GetProcAddress(library, name)))) {}
    Signature* call;
  };

  HMODULE library_ = LoadLibraryExW(L"dbghelp.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);

 public:
  // MinGW does not declare the last four.
  Function<decltype(SymGetOptions)> get_options{library_, "SymGetOptions"};
  Function<decltype(SymSetOptions)> set_options{library_, "SymSetOptions"};
  Function<decltype(SymInitializeW)> initialize{library_, "SymInitializeW"};
  Function<decltype(SymCleanup)> clean_up{library_, "SymCleanup"};
  Function<decltype(SymLoadModuleExW)> load_module{library_, "SymLoadModuleExW"};
  Function<decltype(SymFromAddrW)> symbol{library_, "SymFromAddrW"};
  Function<decltype(SymGetLineFromAddrW64)> line{library_, "SymGetLineFromAddrW64"};
  Function<DWORD(HANDLE, DWORD64)> count_inlined{library_, "SymAddrIncludeInlineTrace"};
  Function<BOOL(HANDLE, DWORD64, DWORD, DWORD64, DWORD64, DWORD*, DWORD*)> first_inlined{
      library_, "SymQueryInlineTrace"};
  Function<BOOL(HANDLE, DWORD64, ULONG, DWORD64*, SYMBOL_INFOW*)> inlined_symbol{
      library_, "SymFromInlineContextW"};
  Function<BOOL(HANDLE, DWORD64, ULONG, DWORD64, DWORD*, IMAGEHLP_LINEW64*)> inlined_line{
      library_, "SymGetLineFromInlineContextW"};

  // DbgHelp is not thread-safe. By this name, all copies of enforce in a process share one lock.
  HANDLE mutex =
      CreateMutexW(nullptr, FALSE,
                   (L"Local\\enforce-dbghelp-" + std::to_wstring(GetCurrentProcessId())).c_str());

  // Windows 8 and later have them all.
  bool is_usable() const {
    return mutex != nullptr && count_inlined.call != nullptr && inlined_line.call != nullptr;
  }
};

// With no lock, since a thread that holds the loader's may be on its way here. It is never
// destroyed.
const DbgHelp& TheDbgHelp() {
  static std::atomic<const DbgHelp*> shared{nullptr};
  const DbgHelp* loaded = LoadShared(shared);
  if (loaded != nullptr) return *loaded;
  auto fresh = std::make_unique<const DbgHelp>();
  return Publish(shared, loaded, fresh.get()) ? *fresh.release() : *loaded;
}

// Holds the lock, and sets the options, which the program's own use of DbgHelp shares.
class Turn {
 public:
  Turn() {
    WaitForSingleObject(api_.mutex, INFINITE);
    options_ = api_.get_options.call();
    api_.set_options.call(SYMOPT_UNDNAME | SYMOPT_LOAD_LINES | SYMOPT_EXACT_SYMBOLS |
                          SYMOPT_IGNORE_NT_SYMPATH | SYMOPT_FAIL_CRITICAL_ERRORS |
                          SYMOPT_NO_PROMPTS);
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    api_.set_options.call(options_);
    ReleaseMutex(api_.mutex);
  }

  const DbgHelp* operator->() const { return &api_; }

 private:
  const DbgHelp& api_ = TheDbgHelp();
  DWORD options_;
};

struct CloseOnExit {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseOnExit>;

// Null unless the file at the module's path is still that build. The handle keeps it so.
Handle OpenFileOf(const Module& module, std::vector<std::uint32_t>& function_starts) {
  const HANDLE opened =
      CreateFileW(ToWide(module.path).c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (opened == INVALID_HANDLE_VALUE) return nullptr;
  Handle file(opened);
  const Handle section(
      CreateFileMappingW(opened, nullptr, PAGE_READONLY | SEC_IMAGE, 0, 0, nullptr));
  const void* const view =
      section != nullptr ? MapViewOfFile(section.get(), FILE_MAP_READ, 0, 0, 0) : nullptr;
  if (view == nullptr) return nullptr;
  char id[kPeIdSize];
  const absl::Cleanup unmap = [&] { UnmapViewOfFile(view); };
  if (ReadBuildId(view, id) != module.build_id) return nullptr;
  for (const RUNTIME_FUNCTION& function : FunctionsOf(view))
    function_starts.push_back(function.BeginAddress);
  return file;
}

struct NamedSymbol : SYMBOL_INFOW {
  static constexpr ULONG kMaxName = 8192;  // A PDB has no parameters, but all default arguments.

  NamedSymbol() : SYMBOL_INFOW() {
    SizeOfStruct = sizeof(SYMBOL_INFOW);
    MaxNameLen = kMaxName;
  }

  // An export of MinGW's is mangled.
  std::string ToString() const {
    std::string name = ToUtf8({Name, wcsnlen(Name, kMaxName)});
    return name.starts_with("_Z") ? Demangle(name) : Simplify(Respell(std::move(name)));
  }

  wchar_t rest_of_name[kMaxName];
};

// A session of DbgHelp's with this module alone, so that it outlives the module, and disturbs no
// other.
class PdbSymbols final : public ModuleSymbols {
 public:
  PdbSymbols(const Mapping& mapping, std::vector<std::uint32_t> function_starts)
      : base_(mapping.begin), starts_(std::move(function_starts)) {
    const std::string_view path = mapping.module->path;
    const std::wstring folder = ToWide(path.substr(0, path.size() - BaseName(path).size()));
    const std::wstring name = ToWide(path);
    const Turn api;
    if (api->initialize.call(this, folder.c_str(), FALSE) != 0)
      api->load_module.call(this, nullptr, name.c_str(), nullptr, base_,
                            static_cast<DWORD>(mapping.size), nullptr, 0);
  }
  PdbSymbols(const PdbSymbols&) = delete;
  PdbSymbols& operator=(const PdbSymbols&) = delete;
  ~PdbSymbols() override { Turn()->clean_up.call(this); }

  std::vector<Frame> Resolve(const Mapping& mapping, std::uintptr_t offset) override {
    const DWORD64 call = base_ + offset - 1;
    const Turn api;
    DWORD context = 0;
    DWORD ignored = 0;
    DWORD inlined = api->count_inlined.call(this, call);
    if (inlined != 0 && api->first_inlined.call(this, call, 0, call, call, &context, &ignored) == 0)
      inlined = 0;
    std::vector<Frame> frames(inlined + 1);
    for (Frame& frame : frames) {
      NamedSymbol symbol;
      IMAGEHLP_LINEW64 line = {};
      line.SizeOfStruct = sizeof(line);
      DWORD64 distance = 0;
      frame.inlined = &frame != &frames.back();
      const bool has_name =
          (frame.inlined ? api->inlined_symbol.call(this, call, context, &distance, &symbol)
                         : api->symbol.call(this, call, &distance, &symbol)) != 0;
      if (!has_name || (!frame.inlined && !Holds(symbol, offset))) continue;
      frame.function = symbol.ToString();
      const BOOL has_line = inlined != 0
                                ? api->inlined_line.call(this, call, context++, 0, &ignored, &line)
                                : api->line.call(this, call, &ignored, &line);
      if (has_line == 0) continue;
      frame.file = ToUtf8(line.FileName);
      frame.line = static_cast<int>(line.LineNumber);
    }
    return AtPlace(std::move(frames), PlaceOf(*mapping.module, offset));
  }

  // Of the function that a call returns to. 0 if there is none.
  std::uint32_t StartOf(std::uintptr_t offset) const {
    const auto next = std::upper_bound(starts_.begin(), starts_.end(), offset - 1);
    return next != starts_.begin() ? *std::prev(next) : 0;
  }

 private:
  // DbgHelp gives the last symbol before an address. With only exports, that is often another
  // function's.
  bool Holds(const SYMBOL_INFOW& symbol, std::uintptr_t offset) const {
    constexpr ULONG kFunctionTag = 5;
    if (symbol.Tag == kFunctionTag) return base_ + offset - 1 - symbol.Address < symbol.Size;
    return symbol.Address == base_ + StartOf(offset);
  }

  DWORD64 base_;
  std::vector<std::uint32_t> starts_;
};

// A module may have both kinds, since MinGW's own start-up code comes with DWARF.
class PeSymbols final : public ModuleSymbols, dwarf::SplitFiles {
 public:
  PeSymbols(const Mapping& mapping, std::vector<std::uint32_t> function_starts)
      : file_(ObjectFile::Open(std::string(mapping.module->path), ReadPe)),
        pdb_(mapping, std::move(function_starts)) {
    if (file_ == nullptr) return;
    functions_.emplace(file_->disk.bytes());
    dwarf_.emplace(DwarfSectionsOf(file_->parts), dwarf::Sections(),
                   static_cast<SplitFiles&>(*this));
  }

  std::vector<Frame> Resolve(const Mapping& mapping, std::uintptr_t offset) override {
    if (file_ == nullptr) return pdb_.Resolve(mapping, offset);
    SymbolNames symbols;
    for (const std::string& name : functions_->NamesAt(pdb_.StartOf(offset)))
      symbols.Add(Demangle(name));
    std::vector<Frame> frames =
        FindFrames(&*dwarf_, file_->parts.base + offset - 1, std::move(symbols));
    if (file_->disk.Close() != DiskFile::State::kSame) return {};
    if (frames.back().file.empty()) {
      std::vector<Frame> from_pdb = pdb_.Resolve(mapping, offset);
      if (frames.back().function.empty() || (!from_pdb.empty() && !from_pdb.back().file.empty()))
        return from_pdb;
    }
    return AtPlace(std::move(frames), PlaceOf(*mapping.module, offset));
  }

 private:
  std::vector<dwarf::Sections> Find(std::uint64_t /*split_id*/,
                                    const std::string& /*path*/) override {
    return {};
  }

  std::unique_ptr<ObjectFile> file_;
  std::optional<CoffFunctions> functions_;
  std::optional<dwarf::DebugInfo> dwarf_;
  PdbSymbols pdb_;
};

}  // namespace

bool ModuleSymbols::Prepare() { return TheDbgHelp().is_usable(); }

std::unique_ptr<ModuleSymbols> ModuleSymbols::Open(const Mapping& mapping) {
  std::vector<std::uint32_t> starts;
  const Handle file = OpenFileOf(*mapping.module, starts);
  return file != nullptr ? std::make_unique<PeSymbols>(mapping, std::move(starts)) : nullptr;
}

// DbgHelp allocates.
void PeekAtSymbol(const Image& /*image*/, std::uintptr_t /*address*/, TextSink /*sink*/) noexcept {}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
