// In place of libdw.cc, where its headers are missing. Frames have names and offsets.

#include "src/trace/symbols/debug_info.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

const DebugReader* DebugReader::Load() { return nullptr; }

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
