#include "src/trace/startup.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "absl/strings/match.h"
#include "enforce/internal/platform/paths.h"
#include "src/trace/symbols/symbolizer.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

bool IsRuntimeModule(std::string_view path) {
  const std::string_view name = BaseName(path);
  constexpr std::string_view kRuntimes[] = {
      "libc.so",    "libstdc++", "libc++.",           "libpthread.so", "ld-linux",
      "ld-musl",    "dyld",      "libsystem_pthread", "ntdll.dll",     "kernel32.dll",
      "msvcrt.dll", "ucrtbase",  "libwinpthread"};
  return std::any_of(std::begin(kRuntimes), std::end(kRuntimes), [&](std::string_view runtime) {
    return absl::StartsWithIgnoreCase({name.data(), name.size()}, {runtime.data(), runtime.size()});
  });
}

// Judges by address alone. Naming these frames would mean inflating libc's debug file, which takes
// longer than all the rest.
bool IsRuntimeFrame(const TraceData& trace, std::size_t index) {
  if (IsEntryPoint(trace.address(index))) return true;
  const Mapping* const mapping = trace.mapping(index);
  return mapping != nullptr && IsRuntimeModule(mapping->module->path);
}

// The same frames in a static executable or under a sanitizer, and the wrappers that `std::thread`
// instantiates.
bool IsRuntimeFunction(const Frame& frame) {
  constexpr std::string_view kNames[] = {"__libc_start_main",
                                         "__libc_start_main_impl",
                                         "__libc_start_call_main",
                                         "start_thread",
                                         "clone",
                                         "clone3",
                                         "__clone",
                                         "__clone3",
                                         "execute_native_thread_routine",
                                         "asan_thread_start(void*)",
                                         "__tsan_thread_start_func",
                                         "libc_start_main_stage2",
                                         "__tmainCRTStartup",
                                         "mainCRTStartup",
                                         "invoke_main",
                                         "__scrt_common_main_seh",
                                         "__scrt_common_main",
                                         "pthread_create_wrapper"};
  return std::find(std::begin(kNames), std::end(kNames), frame.function) != std::end(kNames) ||
         BaseName(frame.file) == "pthread_create.c" ||  // musl's is called `start`.
         IsInStandardLibrary(frame);
}

// No frame before this index is a start-up frame. Judging them too is a third of a trace's time.
std::size_t LastOwnIndex(const TraceData& trace, std::size_t count) {
  for (bool is_own = false; count > 0 && !is_own; --count) {
    VisitFrames(trace, count - 1, count, [&](std::size_t /*index*/, const Frame& frame) {
      is_own = is_own || (!frame.function.empty() && !IsRuntimeFunction(frame));
    });
  }
  return count;
}

}  // namespace

bool IsInStandardLibrary(const Frame& frame) {
  // `std::call_once`, and so `std::async`, go through these.
  if ((frame.function.size() < 32 && frame.function.contains("pthread_once")) ||
      (frame.function.empty() && IsRuntimeModule(frame.module)))
    return true;
  if (frame.file.empty()) {
    return frame.function.starts_with("std::") || BaseName(frame.module).starts_with("libstdc++");
  }
  // A path is full of slashes, so each search starts from a rarer letter.
  const auto has = [&](std::string_view before, std::string_view rare) {
    const std::string_view file = frame.file;
    for (std::size_t at = before.size(); (at = file.find(rare, at)) != std::string_view::npos;
         ++at) {
      if (file.substr(0, at).ends_with(before)) return true;
    }
    return false;
  };
  return has("/include/c", "++/") || has("/bits/", "gthr") || has("/libc", "xx/include/") ||
         (frame.file.contains('\\') &&
          (has("\\include\\c", "++\\") || has("\\VC\\Tools\\", "MSVC\\")));
}

std::size_t VisitProgramFrames(const TraceData& trace,
                               FunctionRef<std::size_t(std::size_t index, const Frame&)> visit,
                               std::size_t max_count) {
  std::size_t count = trace.size();
  while (!trace.truncated() && count > 1 && IsRuntimeFrame(trace, count - 1)) --count;
  count = std::min(count, max_count);
  const std::size_t last_own = trace.truncated() ? count : LastOwnIndex(trace, count);
  std::size_t kept = 0;
  bool follows_main = false;  // What calls it often has no name.
  VisitFrames(trace, 0, count, [&](std::size_t index, const Frame& frame) {
    const std::size_t size = visit(index, frame);
    if (index < last_own || kept == 0 ||
        !(IsRuntimeFunction(frame) || (follows_main && frame.function.empty())))
      kept = size;
    follows_main = frame.function == "main";
  });
  return kept;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
