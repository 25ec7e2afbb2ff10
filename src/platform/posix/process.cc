#include "src/platform/process.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

bool IsTerminal(std::FILE* file) { return isatty(fileno(file)) != 0; }

void WriteToDescriptor(int descriptor, std::string_view text) {
  // The descriptor may be one that does not block.
  for (pollfd target = {descriptor, POLLOUT, 0}; !text.empty();) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written > 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (written < 0 && (errno == EAGAIN || errno == EINTR)) {
      poll(&target, 1, -1);
    } else {
      return;
    }
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
