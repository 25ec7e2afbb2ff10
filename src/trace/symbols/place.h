#ifndef ENFORCE_SRC_TRACE_SYMBOLS_PLACE_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_PLACE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/modules/module.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

std::string ToHex(std::string_view bytes);

// `out` has room for two digits for each byte.
std::string_view ToHex(std::string_view bytes, char* out);

// A frame that has only its module, offset and build id.
Frame PlaceOf(const Module& module, std::uintptr_t offset);

// Gives those to the calls at that place, and leaves out the calls inside our macros.
std::vector<Frame> AtPlace(std::vector<Frame> calls, const Frame& place);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_PLACE_H_
