// The floor: a throw with no trace and no formatting.

#include <stdexcept>

#include "bench/contender.h"

namespace bench {
namespace {

template <std::size_t kSite>
struct Site {
  static void Fail(int actual, int expected, const char* name) {
    if (actual != expected + int{kSite}) throw std::runtime_error(name);
  }
};

const bool kRegistered = Register({"plain", SitesOf<Site>(), nullptr, nullptr});

}  // namespace
}  // namespace bench
