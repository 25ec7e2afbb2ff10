#include "enforce/internal/platform/dynamic_type.h"

#include <cstring>

#include "src/platform/exceptions.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

#ifdef ENFORCE_INTERNAL_ITANIUM

namespace {

// The type comes before the functions. Those are two destructors, and `what`.
enum Slot { kType = -1, kWhat = 2 };

const void* InVirtualTable(const std::exception& exception, Slot slot) {
  const void* const* table = nullptr;
  std::memcpy(static_cast<void*>(&table), static_cast<const void*>(&exception), sizeof(table));
  return table[slot];
}

}  // namespace

bool HasRtti(const std::exception& exception) noexcept {
  return InVirtualTable(exception, kType) != nullptr;
}

bool HasSameWhat(const std::exception& a, const std::exception& b) noexcept {
  return InVirtualTable(a, kWhat) == InVirtualTable(b, kWhat);
}

#else

bool HasRtti(const std::exception& /*exception*/) noexcept { return true; }
bool HasSameWhat(const std::exception& /*a*/, const std::exception& /*b*/) noexcept {
  return false;
}

#endif

bool IsBeingHandled(const std::exception& exception) noexcept {
  try {
    if (std::current_exception()) throw;
  } catch (const std::exception& current) {
    return &current == &exception;
  } catch (...) {
  }
  return false;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
