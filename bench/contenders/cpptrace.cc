// Its exception is given a ready message, so it does less work than a check does.

#include <cpptrace/cpptrace.hpp>

#include "bench/contender.h"

namespace bench {
namespace {

template <std::size_t kSite>
struct Site {
  static void Fail(int actual, int expected, const char* name) {
    if (actual != expected + int{kSite}) throw cpptrace::runtime_error(name);
  }
};

const bool kRegistered = Register({"cpptrace", SitesOf<Site>(),
                                   [] { return cpptrace::generate_raw_trace().frames.size(); },
                                   [] { return cpptrace::generate_trace().to_string(); }});

}  // namespace
}  // namespace bench
