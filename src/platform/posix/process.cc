#include "src/platform/process.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

bool IsTerminal(std::FILE* file) { return isatty(fileno(file)) != 0; }

void WriteToDescriptor(int descriptor, std::string_view text) {
  constexpr int kMilliseconds = 1000;
  for (pollfd target = {descriptor, POLLOUT, 0}; !text.empty();) {
    const int ready = poll(&target, 1, kMilliseconds);
    const ssize_t written =
        ready > 0 ? write(descriptor, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF))
                  : ready;
    if (written == 0 || (written < 0 && errno != EINTR)) return;
    text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
