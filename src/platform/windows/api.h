// <windows.h>, and its text as UTF-8.

#ifndef ENFORCE_SRC_PLATFORM_WINDOWS_API_H_
#define ENFORCE_SRC_PLATFORM_WINDOWS_API_H_

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Into `out`, with no allocation. Empty if it does not fit.
inline std::string_view WriteUtf8(std::wstring_view text, char* out, std::size_t size) {
  return {out, static_cast<std::size_t>(
                   WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), out,
                                       static_cast<int>(size), nullptr, nullptr))};
}

inline std::string ToUtf8(std::wstring_view text) {
  std::string out(3 * text.size(), '\0');
  out.resize(WriteUtf8(text, out.data(), out.size()).size());
  return out;
}

inline std::wstring ToWide(std::string_view text) {
  std::wstring out(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  out.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, text.data(), size, out.data(), size)));
  return out;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_PLATFORM_WINDOWS_API_H_
