#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "absl/strings/match.h"
#include "enforce/exception.h"
#include "src/platform/cancellation.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace {

constexpr int kUnset = -1;
std::atomic<int> current_mode{kUnset};

std::optional<BacktraceMode> ParseMode(const char* text) {
  if (text == nullptr || *text == '\0') return BacktraceMode::kCapture;
  if (absl::EqualsIgnoreCase(text, "off")) return BacktraceMode::kOff;
  if (absl::EqualsIgnoreCase(text, "capture")) return BacktraceMode::kCapture;
  if (absl::EqualsIgnoreCase(text, "show")) return BacktraceMode::kShow;
  return std::nullopt;
}

void ReadEnvironment() {
  const std::optional<BacktraceMode> mode = ParseMode(std::getenv("ENFORCE_BACKTRACE"));
  int expected = kUnset;
  const bool first = current_mode.compare_exchange_strong(
      expected, static_cast<int>(mode.value_or(BacktraceMode::kCapture)));
  if (first && !mode) {
    const internal::CancellationGuard guard;
    std::fputs("enforce: ENFORCE_BACKTRACE must be off, capture or show; using capture\n", stderr);
  }
}

}  // namespace

BacktraceMode GetBacktraceMode() noexcept {
  if (current_mode.load(std::memory_order_relaxed) == kUnset) ReadEnvironment();
  return static_cast<BacktraceMode>(current_mode.load(std::memory_order_relaxed));
}

void SetBacktraceMode(BacktraceMode mode) noexcept {
  current_mode.store(static_cast<int>(mode), std::memory_order_relaxed);
}

ENFORCE_INTERNAL_END_NAMESPACE
