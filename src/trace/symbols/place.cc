#include "src/trace/symbols/place.h"

#include <vector>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// What the macros expand to is inlined into the user's function, and is not the user's business.
bool IsOwnFrame(const Frame& frame) {
  return frame.inlined &&
         (frame.file.contains("enforce/internal/") || frame.file.contains("enforce\\internal\\"));
}

}  // namespace

std::string ToHex(std::string_view bytes) {
  std::string hex(2 * bytes.size(), '\0');
  ToHex(bytes, hex.data());
  return hex;
}

std::string_view ToHex(std::string_view bytes, char* out) {
  constexpr char kDigits[] = "0123456789abcdef";
  char* next = out;
  for (const char byte : bytes) *next++ = kDigits[byte >> 4 & 0xF], *next++ = kDigits[byte & 0xF];
  return {out, 2 * bytes.size()};
}

Frame PlaceOf(const Module& module, std::uintptr_t offset) {
  char buffer[1024];
  Frame place;
  place.module = module.path.empty() ? ExecutablePath(buffer) : module.path;
  place.offset = offset;
  place.build_id = ToHex(module.build_id);
  return place;
}

std::vector<Frame> AtPlace(std::vector<Frame> calls, const Frame& place) {
  // For code that it has merged, Clang gives line 0, and the file of whatever came before.
  if (!calls.empty() && calls[0].line == 0 && !IsOwnFrame(calls[0])) {
    calls[0].file.clear();
    calls[0].column = 0;
  }
  std::erase_if(calls, IsOwnFrame);
  for (Frame& call : calls) {
    call.module = place.module;
    call.offset = place.offset;
    call.build_id = place.build_id;
  }
  return calls;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
