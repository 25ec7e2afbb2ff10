#include <regex>
#include <string>

#include "tests/support/platform.h"

namespace enforce {
namespace {

MATCHER_P(Contains, pattern, "") {
  // A dot takes a newline too, as in POSIX.
  static const std::regex kDotOrOther(R"((\\.|\[[^\]]*\])|\.)");
  std::string spelled;
  std::string rest = pattern;
  for (std::smatch found; std::regex_search(rest, found, kDotOrOther); rest = found.suffix()) {
    spelled += found.prefix().str() + (found[1].matched ? found.str() : R"([\s\S])");
  }
  return std::regex_search(arg, std::regex(spelled + rest));
}

}  // namespace

testing::Matcher<const std::string&> ContainsPattern(const std::string& pattern) {
  return Contains(pattern);
}

}  // namespace enforce
