// Turns the parts of a message into text. Nothing here throws or fails.

#ifndef ENFORCE_SRC_FORMAT_FORMAT_H_
#define ENFORCE_SRC_FORMAT_FORMAT_H_

#include <string_view>

#include "enforce/internal/format/arg.h"
#include "enforce/internal/platform/span.h"
#include "src/format/text.h"
#include "src/format/value.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Formats as printf does, but by each argument's type. A conversion with no argument stays as
// written, and arguments with no conversion are listed at the end.
void Format(std::string_view format, Span<Arg> args, Text& out);

// For a message that is one value. A string is never cut.
void PrintVerbatim(const Value& value, Text& out);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_FORMAT_FORMAT_H_
