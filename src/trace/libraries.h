// Tells a program's own frames from those of the libraries that it runs on.

#ifndef ENFORCE_SRC_TRACE_LIBRARIES_H_
#define ENFORCE_SRC_TRACE_LIBRARIES_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "enforce/trace.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Whether its function, its file or its module's name starts with one of the prefixes, which have
// commas between them.
bool HasPrefix(const Frame& frame, std::string_view prefixes);

// How many of a run of library frames are folded: all but the last, which is the one that the
// program called.
constexpr std::size_t CountFolded(std::size_t run) { return run < 3 ? 0 : run - 1; }

// `trace.ToString()`. With any prefixes, runs of library frames are folded.
std::string TextOf(const StackTrace& trace, std::string_view prefixes);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_LIBRARIES_H_
