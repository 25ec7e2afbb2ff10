#ifndef ENFORCE_SRC_TRACE_DWARF_PACKAGE_H_
#define ENFORCE_SRC_TRACE_DWARF_PACKAGE_H_

#include <cstdint>
#include <optional>

#include "src/trace/dwarf/value.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {

// The parts of a `.dwp` file's sections that are one unit's, by its `.debug_cu_index`. See DWARF 5,
// section 7.3.5, and GNU's version 2 of it.
std::optional<Sections> FindInPackage(Sections package, Bytes index, std::uint64_t split_id);

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_DWARF_PACKAGE_H_
