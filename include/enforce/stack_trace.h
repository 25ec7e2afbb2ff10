// The part of enforce/trace.h that every error needs, without the cost of <string> and <vector>.

#ifndef ENFORCE_STACK_TRACE_H_
#define ENFORCE_STACK_TRACE_H_

#include <cstddef>
#include <cstdint>
#include <iosfwd>  // Declares std::string.

#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/function_ref.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
struct Frames;
class TraceData;
}  // namespace internal

// The return addresses on a thread's stack at one moment. Capturing opens no file and looks up no
// symbol; that waits for `frames()` or `ToString()`. A trace is immutable and cheap to copy, and
// may be read from many threads at once.
class ENFORCE_INTERNAL_EXPORT StackTrace {
 public:
  // A deeper stack loses its outermost frames.
  static constexpr std::size_t kMaxDepth = 256;

  // Starts at the caller. The trace is empty if no memory is left.
  static StackTrace Capture() noexcept;

  // An empty trace.
  StackTrace() noexcept = default;

  // This is for the library.
  explicit StackTrace(const internal::TraceData* adopted) noexcept : data_(adopted) {}

  // Copies share their data.
  StackTrace(const StackTrace& other) noexcept;
  ENFORCE_INTERNAL_INLINE StackTrace(StackTrace&& other) noexcept : data_(other.data_) {
    other.data_ = nullptr;
  }
  ENFORCE_INTERNAL_INLINE StackTrace& operator=(StackTrace other) noexcept {
    const internal::TraceData* const old = data_;
    data_ = other.data_;
    other.data_ = old;
    return *this;
  }
  ENFORCE_INTERNAL_INLINE ~StackTrace() {
    if (data_ != nullptr) Release();
  }

  // How many return addresses it has.
  std::size_t size() const noexcept;
  bool empty() const noexcept { return size() == 0; }

  // Whether the stack was deeper than `kMaxDepth`.
  bool truncated() const noexcept;

  // A return address, innermost first; 0 past the end.
  std::uintptr_t address(std::size_t index) const noexcept;

  // A `std::vector<Frame>`, innermost first, with one more element for each inlined call. It is
  // empty if no memory is left. Calling this needs enforce/trace.h.
  template <class Frames = internal::Frames>
  ENFORCE_INTERNAL_HIDDEN const typename Frames::Vector& frames() const& {
    return Frames::template Of<>(*this);
  }
  template <class Frames = internal::Frames>
  ENFORCE_INTERNAL_HIDDEN typename Frames::Vector frames() const&& {
    return Frames::template Of<>(*this);
  }

  // One line for each frame, without the start-up frames below `main` or a thread's entry. It is
  // empty if no memory is left.
  template <class String = std::string>
  ENFORCE_INTERNAL_HIDDEN String ToString() const {
    String text;
    Write(internal::AssignTo<String>{text});
    return text;
  }

 private:
  void Release() noexcept;
  friend class internal::TraceData;

  void Write(internal::TextSink sink) const noexcept;

  const internal::TraceData* data_ = nullptr;
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_STACK_TRACE_H_
