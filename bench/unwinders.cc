// A capture against the runtime's unwinder. It needs no peer, so it runs wherever the tests do.

#include <unwind.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "bench/contender.h"
#include "enforce/stack_trace.h"

namespace {

void CaptureWithRuntime() {
  struct Addresses {
    std::size_t size;
    _Unwind_Ptr each[enforce::StackTrace::kMaxDepth];
  } addresses;
  addresses.size = 0;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* erased) {
        Addresses& found = *static_cast<Addresses*>(erased);
        found.each[found.size++] = _Unwind_GetIP(context);
        return found.size < std::size(found.each) ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &addresses);
}

void CaptureWithEnforce() { enforce::StackTrace::Capture(); }

// The best of several rounds, each through other functions.
template <void (*kCapture)()>
double Microseconds(int depth) {
  constexpr int kCalls = 50;
  double best = 1e9;
  for (std::size_t round = 0; round < 20; ++round) {
    bench::Descend(
        round * 200, depth,
        [](void* result) {
          const auto start = std::chrono::steady_clock::now();
          for (int i = 0; i < kCalls; ++i) kCapture();
          const std::chrono::duration<double, std::micro> all =
              std::chrono::steady_clock::now() - start;
          *static_cast<double*>(result) =
              std::min(*static_cast<double*>(result), all.count() / kCalls);
        },
        &best);
  }
  return best;
}

}  // namespace

int main() {
  for (const int depth : {8, 36, 120}) {
    const double ours = Microseconds<CaptureWithEnforce>(depth);
    const double theirs = Microseconds<CaptureWithRuntime>(depth);
    std::printf("%3d frames: enforce %.2f us, _Unwind_Backtrace %.2f us: %.1fx\n", depth, ours,
                theirs, theirs / ours);
  }
}
