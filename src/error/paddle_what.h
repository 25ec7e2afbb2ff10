// `what()` as Paddle writes it. Its Python callers match this text.

#ifndef ENFORCE_SRC_ERROR_PADDLE_WHAT_H_
#define ENFORCE_SRC_ERROR_PADDLE_WHAT_H_

#include <string>

#include "enforce/code.h"
#include "enforce/internal/arg.h"
#include "enforce/internal/failure.h"
#include "src/error/error_data.h"
#include "src/error/site.h"
#include "src/format/text.h"

namespace enforce::internal {

// Whether the environment's `FLAGS_call_stack_level` asks for the trace.
bool PaddleShowsTrace();

void WritePaddleWhat(const Site& site, const Failure& failure, Code code, Draft& draft);

// The traceback, outermost call first, and then the summary.
std::string PaddleWhatWithTrace(const ErrorData& data);

// Prints a value as an `ostream` in its default state does.
void PrintAsStream(const Arg& arg, Text& out);

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_ERROR_PADDLE_WHAT_H_
