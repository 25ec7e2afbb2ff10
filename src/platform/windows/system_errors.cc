#include "src/platform/system_errors.h"

#include <iterator>

#include "src/platform/windows/api.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

std::uint32_t GetWindowsError() noexcept { return GetLastError(); }
void SetWindowsError(std::uint32_t code) noexcept { SetLastError(code); }

std::string WindowsMessage(std::uint32_t code) {
  constexpr DWORD kOnOneLine =
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
  wchar_t chars[512];
  const std::wstring_view text(chars,
                               FormatMessageW(kOnOneLine, nullptr, code, 0, chars,
                                              static_cast<DWORD>(std::size(chars)), nullptr));
  return ToUtf8(text.substr(0, text.find_last_not_of(L" \r\n") + 1));
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
