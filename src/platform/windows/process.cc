#include "src/platform/process.h"

#include <io.h>

#include "src/platform/windows/api.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

HANDLE HandleOf(int descriptor) {
  return descriptor >= 0 ? reinterpret_cast<HANDLE>(_get_osfhandle(descriptor))
                         : INVALID_HANDLE_VALUE;
}

}  // namespace

void KeepModuleLoaded(const void* address) noexcept {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     static_cast<const wchar_t*>(address), &module);
}

// The system keeps these for its own fibers too.
std::uintptr_t EndOfThreadStack() {
  const auto* const thread = reinterpret_cast<const NT_TIB*>(NtCurrentTeb());
  const auto here = reinterpret_cast<std::uintptr_t>(&thread);
  const auto end = reinterpret_cast<std::uintptr_t>(thread->StackBase);
  return reinterpret_cast<std::uintptr_t>(thread->StackLimit) <= here && here < end ? end : 0;
}

bool IsTerminal(std::FILE* file) {
  DWORD mode = 0;
  return GetConsoleMode(HandleOf(_fileno(file)), &mode) != 0 &&
         (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void WriteToDescriptor(int descriptor, std::string_view text) {
  DWORD written = 0;
  while (!text.empty() &&
         WriteFile(HandleOf(descriptor), text.data(), static_cast<DWORD>(text.size()), &written,
                   nullptr) != 0 &&
         written != 0) {
    text.remove_prefix(written);
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
