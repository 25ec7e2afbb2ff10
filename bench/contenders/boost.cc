// Its exception is given a ready message, so it does less work than a check does.

#include <boost/stacktrace.hpp>
#include <stdexcept>

#include "bench/contender.h"

namespace bench {
namespace {

struct TracedError : std::runtime_error {
  using std::runtime_error::runtime_error;
  boost::stacktrace::stacktrace trace;
};

template <std::size_t kSite>
struct Site {
  static void Fail(int actual, int expected, const char* name) {
    if (actual != expected + int{kSite}) throw TracedError(name);
  }
};

const bool kRegistered = Register(
    {"boost", SitesOf<Site>(), [] { return boost::stacktrace::stacktrace().size(); }, nullptr});

}  // namespace
}  // namespace bench
