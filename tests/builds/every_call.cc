// Calls each kind of function that the library exports, so that it links only if the program's
// compiler and the library's agree on their names.

#include <cerrno>
#include <ostream>
#include <stdexcept>
#include <string>

#include "enforce/check.h"
#include "enforce/json.h"
#include "enforce/paddle.h"
#include "enforce/report.h"
#include "enforce/system.h"

namespace {

namespace errors = enforce::errors;

constexpr int kWays = 9;

void Fail(int way) {
  const std::string text = "text";
  ENFORCE_CONTEXT("way %d", way);
  CHECK(way != 0) << "text " << way << std::endl;
  CHECK_NE(way, 1) << text;
  ENFORCE_NE(way, 2, errors::NotFound("%s %d %s", text, way, enforce::Code::kFatal));
  ENFORCE_NE(text + std::to_string(way), "text3", errors::Fatal() << text);
  ENFORCE(way != 4, errors::Of<std::invalid_argument>(text));
  ENFORCE_ERRNO(way == 5 ? ENOENT : 0, "%s", text);
  PADDLE_ENFORCE_NE(way, 6, common::errors::OutOfRange("%s", text));
  PD_CHECK(way != 7, text);
  ENFORCE_INDEX(way, 8, text);
}

}  // namespace

int main() {
  int failures = 0;
  for (int way = 0; way < kWays; ++way) {
    try {
      Fail(way);
    } catch (const std::exception& error) {
      failures +=
          (enforce::Report(error) + enforce::ToJson(error)).find("text") != std::string::npos;
    }
  }
  return kWays - failures;
}
