#include <c10/util/Exception.h>

#include "bench/contender.h"

namespace bench {
namespace {

template <std::size_t kSite>
struct Site {
  static void Fail(int actual, int expected, const char* name) {
    TORCH_CHECK(actual == expected, "dim ", kSite, " of ", name, ": ", actual, " vs ", expected);
  }
};

const bool kRegistered = Register({"c10", SitesOf<Site>(), nullptr, nullptr});

}  // namespace
}  // namespace bench
