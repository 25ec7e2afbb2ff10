#include "enforce/enforce.h"

#include "bench/contender.h"

namespace bench {
namespace {

template <std::size_t kSite>
struct Site {
  static void Fail(int actual, int expected, const char* name) {
    ENFORCE_EQ(actual, expected, enforce::errors::InvalidArgument("dim %d of %s", kSite, name));
  }
};

const bool kRegistered =
    Register({"enforce", SitesOf<Site>(), [] { return enforce::StackTrace::Capture().size(); },
              [] { return enforce::StackTrace::Capture().ToString(); }});

}  // namespace
}  // namespace bench
