// The headers of a Windows module.

#ifndef ENFORCE_SRC_TRACE_MODULES_PE_H_
#define ENFORCE_SRC_TRACE_MODULES_PE_H_

#include <cstddef>
#include <string_view>

#include "enforce/internal/platform/span.h"
#include "src/platform/windows/api.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

inline constexpr std::size_t kPeIdSize = 20;

// The build id of the module that is mapped at `base`: its PDB's GUID and age, in the order in
// which a symbol server spells them. With no PDB, it is the time of linking, the size and the
// checksum.
std::string_view ReadBuildId(const void* base, char* out) noexcept;

// Its unwind table, by address. Even a stripped module has one.
Span<RUNTIME_FUNCTION> FunctionsOf(const void* base) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_MODULES_PE_H_
