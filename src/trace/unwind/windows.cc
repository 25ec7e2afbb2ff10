// Windows' own unwinder.

#include <atomic>
#include <cstdint>

#include "src/platform/windows/api.h"
#include "src/trace/unwind/unwind.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// Wine would go on from there, into data.
bool IsThreadStart(std::uintptr_t address) {
  static std::atomic<std::uintptr_t> begin{0};
  static std::atomic<std::uintptr_t> size{0};
  if (begin == 0) {
    const auto start = reinterpret_cast<std::uintptr_t>(
        GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "RtlUserThreadStart"));
    DWORD64 base = 0;
    if (const RUNTIME_FUNCTION* const function = RtlLookupFunctionEntry(start, &base, nullptr))
      size = function->EndAddress - function->BeginAddress;
    begin = start;
  }
  return address - 1 - begin < size;
}

}  // namespace

void UnwindAddresses(Stack& stack) noexcept {
  void* addresses[Stack::kCapacity];
  const USHORT count = RtlCaptureStackBackTrace(0, Stack::kCapacity, addresses, nullptr);
  stack.has_stack_pointers = false;
  for (stack.size = 0; stack.size < count;) {
    const auto address = reinterpret_cast<std::uintptr_t>(addresses[stack.size]);
    stack.addresses[stack.size++] = address;
    if (IsThreadStart(address)) break;
  }
}

std::uintptr_t StartOfFunction(std::uintptr_t address) noexcept {
  DWORD64 base = 0;
  const RUNTIME_FUNCTION* const function = RtlLookupFunctionEntry(address, &base, nullptr);
  return function != nullptr ? base + function->BeginAddress : 0;
}

std::uintptr_t StartOfColdPart(std::uintptr_t /*function*/) noexcept { return 0; }

void UnwindCrash(const Crash& crash, Stack& stack) noexcept {
  CONTEXT registers = *static_cast<const CONTEXT*>(crash.registers);
  if (!crash.was_call) stack.addresses[stack.size++] = registers.Rip | kInterrupted;
  for (bool is_innermost = true; stack.size < Stack::kCapacity; is_innermost = false) {
    DWORD64 base = 0;
    if (RUNTIME_FUNCTION* const function = RtlLookupFunctionEntry(registers.Rip, &base, nullptr)) {
      void* handler_data = nullptr;
      DWORD64 frame = 0;
      RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, registers.Rip, function, &registers, &handler_data,
                       &frame, nullptr);
    } else if (is_innermost) {  // A function that calls none needs no table.
      registers.Rip = *reinterpret_cast<const DWORD64*>(registers.Rsp);
      registers.Rsp += sizeof(DWORD64);
    } else {
      return;
    }
    if (registers.Rip == 0) return;
    stack.addresses[stack.size++] = registers.Rip;
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
