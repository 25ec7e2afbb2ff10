#include "src/platform/file.h"

#include <algorithm>
#include <iterator>

#include "src/platform/windows/api.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

std::uint64_t Join(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

HANDLE AsHandle(std::intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }

}  // namespace

File::File(const char* path) noexcept {
  wchar_t wide[1024];
  if (MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, static_cast<int>(std::size(wide))) == 0)
    return;
  const HANDLE file =
      CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return;
  GetFileType(file) == FILE_TYPE_DISK ? void(handle_ = reinterpret_cast<std::intptr_t>(file))
                                      : void(CloseHandle(file));
}

File::~File() {
  if (is_open()) CloseHandle(AsHandle(handle_));
}

FileStamp File::Stamp() const noexcept {
  BY_HANDLE_FILE_INFORMATION status = {};
  if (!is_open() || GetFileInformationByHandle(AsHandle(handle_), &status) == 0) return {};
  constexpr std::uint64_t kTicksTo1970 = 116'444'736'000'000'000;
  const std::uint64_t ticks =
      Join(status.ftLastWriteTime.dwHighDateTime, status.ftLastWriteTime.dwLowDateTime);
  return {Join(status.nFileIndexHigh, status.nFileIndexLow),
          Join(status.nFileSizeHigh, status.nFileSizeLow),
          static_cast<std::int64_t>((ticks - kTicksTo1970) * 100), 0};
}

std::size_t File::Read(std::uint64_t offset, char* out, std::size_t size) const noexcept {
  std::size_t done = 0;
  for (DWORD count = 1; done < size && count != 0; done += count) {
    OVERLAPPED at = {};
    at.Offset = static_cast<DWORD>(offset + done);
    at.OffsetHigh = static_cast<DWORD>((offset + done) >> 32);
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(size - done, 1 << 30));
    if (ReadFile(AsHandle(handle_), out + done, wanted, &count, &at) == 0) break;
  }
  return done;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
