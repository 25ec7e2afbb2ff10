// The modules of Windows. A frame's offset is its relative virtual address.

#include "src/trace/modules/pe.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>

#include "enforce/internal/platform/span.h"
#include "src/trace/modules/image.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

template <class T>
const T& At(const void* base, std::size_t offset) {
  return *reinterpret_cast<const T*>(static_cast<const char*>(base) + offset);
}

const IMAGE_NT_HEADERS& HeadersOf(const void* base) {
  return At<IMAGE_NT_HEADERS>(base,
                              static_cast<std::size_t>(At<IMAGE_DOS_HEADER>(base, 0).e_lfanew));
}

// What links a module to its PDB.
struct CodeView {
  static constexpr DWORD kRsds = 0x53445352;

  DWORD signature;
  GUID guid;
  DWORD age;
};

bool Fits(const void* base, std::size_t offset, std::size_t size) {
  return offset != 0 && offset + size <= HeadersOf(base).OptionalHeader.SizeOfImage;
}

template <class T>
Span<T> Directory(const void* base, int index) {
  const auto [offset, size] = HeadersOf(base).OptionalHeader.DataDirectory[index];
  return Fits(base, offset, size) ? Span<T>(&At<T>(base, offset), size / sizeof(T)) : Span<T>();
}

const CodeView* FindCodeView(const void* base) {
  for (const auto& entry : Directory<IMAGE_DEBUG_DIRECTORY>(base, IMAGE_DIRECTORY_ENTRY_DEBUG)) {
    if (entry.Type != IMAGE_DEBUG_TYPE_CODEVIEW ||
        !Fits(base, entry.AddressOfRawData, sizeof(CodeView)))
      continue;
    const auto& record = At<CodeView>(base, entry.AddressOfRawData);
    if (record.signature == CodeView::kRsds) return &record;
  }
  return nullptr;
}

template <class... Numbers>
char* WriteBigEndian(char* out, Numbers... numbers) {
  const auto write = [&](std::uint32_t number, std::size_t size) {
    while (size-- > 0) *out++ = static_cast<char>(number >> 8 * size);
  };
  (write(numbers, sizeof(numbers)), ...);
  return out;
}

std::string_view PathOf(HMODULE module, char* out, std::size_t size) {
  wchar_t path[1024];
  return WriteUtf8({path, GetModuleFileNameW(module, path, static_cast<DWORD>(std::size(path)))},
                   out, size);
}

}  // namespace

std::string_view ReadBuildId(const void* base, char* out) noexcept {
  char* end = out;
  if (const CodeView* const pdb = FindCodeView(base)) {
    end = WriteBigEndian(end, pdb->guid.Data1, pdb->guid.Data2, pdb->guid.Data3);
    end = WriteBigEndian(std::copy(std::begin(pdb->guid.Data4), std::end(pdb->guid.Data4), end),
                         pdb->age);
  } else {
    const IMAGE_NT_HEADERS& headers = HeadersOf(base);
    end = WriteBigEndian(end, headers.FileHeader.TimeDateStamp, headers.OptionalHeader.SizeOfImage,
                         headers.OptionalHeader.CheckSum);
  }
  return {out, static_cast<std::size_t>(end - out)};
}

Span<RUNTIME_FUNCTION> FunctionsOf(const void* base) noexcept {
  return Directory<RUNTIME_FUNCTION>(base, IMAGE_DIRECTORY_ENTRY_EXCEPTION);
}

bool FindImage(std::uintptr_t address, Image& image) noexcept {
  void* base = nullptr;
  if (RtlPcToFileHeader(reinterpret_cast<void*>(address), &base) == nullptr) return false;
  const auto begin = reinterpret_cast<std::uintptr_t>(base);
  image.range = {begin, HeadersOf(base).OptionalHeader.SizeOfImage, begin, nullptr, 0};
  image.build_id = ReadBuildId(base, image.storage);
  image.path = PathOf(static_cast<HMODULE>(base), image.storage + kPeIdSize,
                      sizeof(image.storage) - kPeIdSize);
  return true;
}

bool IsInModule(std::uintptr_t address) noexcept {
  void* base = nullptr;
  return RtlPcToFileHeader(reinterpret_cast<void*>(address), &base) != nullptr;
}

bool IsPermanent(const Image& image) noexcept {
  constexpr const wchar_t* kNames[] = {/*The executable:*/ nullptr, L"ntdll.dll", L"kernel32.dll"};
  return std::any_of(std::begin(kNames), std::end(kNames), [&](const wchar_t* name) {
    return reinterpret_cast<std::uintptr_t>(GetModuleHandleW(name)) == image.range.begin;
  });
}

// Every module has a build id.
bool CountUnloads(std::uint64_t& /*count*/) noexcept { return true; }

// DbgHelp reads the exports too, and a loaded module's file cannot be deleted.
std::string FindExportedName(const Mapping& /*mapping*/, std::uintptr_t /*address*/) { return {}; }

std::string_view ExecutablePath(char (&buffer)[1024]) noexcept {
  return PathOf(nullptr, buffer, sizeof(buffer));
}

bool IsEntryPoint(std::uintptr_t address) noexcept {
  const HMODULE executable = GetModuleHandleW(nullptr);
  DWORD64 base = 0;
  const RUNTIME_FUNCTION* const function = RtlLookupFunctionEntry(address, &base, nullptr);
  return function != nullptr && base == reinterpret_cast<DWORD64>(executable) &&
         function->BeginAddress == HeadersOf(executable).OptionalHeader.AddressOfEntryPoint;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
