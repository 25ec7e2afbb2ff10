// The categories of Windows' error codes and `HRESULT`s. The system has the descriptions.

#include <cstdint>
#include <new>
#include <string>

#include "absl/strings/str_format.h"
#include "enforce/internal/core/standard.h"
#include "src/format/text.h"
#include "src/platform/system_errors.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

struct Row {
  std::uint32_t number;
  Code category;
  const char* name;
};

constexpr Row kRows[] = {
    {1, Code::kUnimplemented, "ERROR_INVALID_FUNCTION"},
    {2, Code::kNotFound, "ERROR_FILE_NOT_FOUND"},
    {3, Code::kNotFound, "ERROR_PATH_NOT_FOUND"},
    {4, Code::kResourceExhausted, "ERROR_TOO_MANY_OPEN_FILES"},
    {5, Code::kPermissionDenied, "ERROR_ACCESS_DENIED"},
    {6, Code::kInvalidArgument, "ERROR_INVALID_HANDLE"},
    {8, Code::kResourceExhausted, "ERROR_NOT_ENOUGH_MEMORY"},
    {13, Code::kInvalidArgument, "ERROR_INVALID_DATA"},
    {14, Code::kResourceExhausted, "ERROR_OUTOFMEMORY"},
    {15, Code::kNotFound, "ERROR_INVALID_DRIVE"},
    {19, Code::kPermissionDenied, "ERROR_WRITE_PROTECT"},
    {21, Code::kUnavailable, "ERROR_NOT_READY"},
    {32, Code::kUnavailable, "ERROR_SHARING_VIOLATION"},
    {33, Code::kUnavailable, "ERROR_LOCK_VIOLATION"},
    {38, Code::kOutOfRange, "ERROR_HANDLE_EOF"},
    {39, Code::kResourceExhausted, "ERROR_HANDLE_DISK_FULL"},
    {50, Code::kUnimplemented, "ERROR_NOT_SUPPORTED"},
    {80, Code::kAlreadyExists, "ERROR_FILE_EXISTS"},
    {87, Code::kInvalidArgument, "ERROR_INVALID_PARAMETER"},
    {109, Code::kUnavailable, "ERROR_BROKEN_PIPE"},
    {112, Code::kResourceExhausted, "ERROR_DISK_FULL"},
    {120, Code::kUnimplemented, "ERROR_CALL_NOT_IMPLEMENTED"},
    {122, Code::kOutOfRange, "ERROR_INSUFFICIENT_BUFFER"},
    {123, Code::kInvalidArgument, "ERROR_INVALID_NAME"},
    {126, Code::kNotFound, "ERROR_MOD_NOT_FOUND"},
    {127, Code::kNotFound, "ERROR_PROC_NOT_FOUND"},
    {145, Code::kPreconditionNotMet, "ERROR_DIR_NOT_EMPTY"},
    {170, Code::kUnavailable, "ERROR_BUSY"},
    {183, Code::kAlreadyExists, "ERROR_ALREADY_EXISTS"},
    {193, Code::kInvalidArgument, "ERROR_BAD_EXE_FORMAT"},
    {203, Code::kNotFound, "ERROR_ENVVAR_NOT_FOUND"},
    {206, Code::kInvalidArgument, "ERROR_FILENAME_EXCED_RANGE"},
    {267, Code::kPreconditionNotMet, "ERROR_DIRECTORY"},
    {487, Code::kInvalidArgument, "ERROR_INVALID_ADDRESS"},
    {995, Code::kCancelled, "ERROR_OPERATION_ABORTED"},
    {1168, Code::kNotFound, "ERROR_NOT_FOUND"},
    {1223, Code::kCancelled, "ERROR_CANCELLED"},
    {1314, Code::kPermissionDenied, "ERROR_PRIVILEGE_NOT_HELD"},
    {1450, Code::kResourceExhausted, "ERROR_NO_SYSTEM_RESOURCES"},
    {1455, Code::kResourceExhausted, "ERROR_COMMITMENT_LIMIT"},
    {1460, Code::kExecutionTimeout, "ERROR_TIMEOUT"},
    {0x80004001, Code::kUnimplemented, "E_NOTIMPL"},
    {0x80004002, Code::kInvalidType, "E_NOINTERFACE"},
    {0x80004003, Code::kInvalidArgument, "E_POINTER"},
    {0x80004004, Code::kCancelled, "E_ABORT"},
    {0x80004005, Code::kExternal, "E_FAIL"},
    {0x8000FFFF, Code::kExternal, "E_UNEXPECTED"},
    {0x80070005, Code::kPermissionDenied, "E_ACCESSDENIED"},
    {0x80070006, Code::kInvalidArgument, "E_HANDLE"},
    {0x8007000E, Code::kResourceExhausted, "E_OUTOFMEMORY"},
    {0x80070057, Code::kInvalidArgument, "E_INVALIDARG"},
    {0x887A0001, Code::kInvalidArgument, "DXGI_ERROR_INVALID_CALL"},
    {0x887A0002, Code::kNotFound, "DXGI_ERROR_NOT_FOUND"},
    {0x887A0004, Code::kUnimplemented, "DXGI_ERROR_UNSUPPORTED"},
    {0x887A0005, Code::kUnavailable, "DXGI_ERROR_DEVICE_REMOVED"},
    {0x887A0006, Code::kUnavailable, "DXGI_ERROR_DEVICE_HUNG"},
    {0x887A0007, Code::kUnavailable, "DXGI_ERROR_DEVICE_RESET"},
};

Row Find(std::uint32_t number) {
  for (const Row& row : kRows) {
    if (row.number == number) return row;
  }
  constexpr std::uint32_t kFromWin32 = 0x8007;  // The high half of such an `HRESULT`.
  return number >> 16 == kFromWin32 ? Find(number & 0xFFFF) : Row{number, Code::kExternal, ""};
}

void Describe(const char* vendor, std::uint32_t number, StatusReport& report) {
  Text description;
  try {
    description << WindowsMessage(number);
  } catch (const std::bad_alloc&) {  // The category matters more.
  }
  // That is how people know an `HRESULT`.
  if (number > 0xFFFF)
    absl::Format(&description, "%s0x%08X", description.empty() ? "" : " Code ", number);
  const Row row = Find(number);
  report.Set(vendor, static_cast<int>(number), row.name, description.view(), row.category);
}

}  // namespace

void DescribeWindowsError(std::uint32_t code, StatusReport& report) noexcept {
  Describe("Windows", code, report);
}

void DescribeLastError(StatusReport& report) noexcept {
  DescribeWindowsError(GetWindowsError(), report);
}

void DescribeHresult(std::uint32_t result, StatusReport& report) noexcept {
  Describe("HRESULT", result, report);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
