#ifndef ENFORCE_SRC_TRACE_OBJECT_ELF_NOTE_H_
#define ENFORCE_SRC_TRACE_OBJECT_ELF_NOTE_H_

#include <cstdint>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// In a section or a segment of notes. Empty if there is none.
std::string_view FindBuildIdNote(std::string_view notes, std::uint64_t alignment);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_OBJECT_ELF_NOTE_H_
