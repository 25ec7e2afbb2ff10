// Turns the parts of a message into text. Nothing here throws or fails.

#ifndef ENFORCE_SRC_FORMAT_FORMAT_H_
#define ENFORCE_SRC_FORMAT_FORMAT_H_

#include <string_view>

#include "enforce/internal/arg.h"
#include "enforce/internal/span.h"
#include "src/format/text.h"

namespace enforce::internal {

// Formats as printf does, but by each argument's type. A conversion with no argument stays as
// written, and arguments with no conversion are listed at the end.
void Format(std::string_view format, Span<Arg> args, Text& out);

// A lone part is verbatim. Of several, the first is the format.
void FormatMessage(Span<Arg> parts, Text& out);

// Joins the parts as a stream would, manipulators included.
void JoinMessage(Span<Arg> parts, Text& out);

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_FORMAT_FORMAT_H_
