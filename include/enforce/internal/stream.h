// The message of `ENFORCE_CHECK(...) << a << b`. Each `<<` adds a part to a value whose type grows,
// so the site builds no stream, and has nothing to destroy.

#ifndef ENFORCE_INTERNAL_STREAM_H_
#define ENFORCE_INTERNAL_STREAM_H_

#include <cstddef>
#include <iosfwd>
#include <type_traits>
#include <utility>

#include "enforce/code.h"
#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/message.h"
#include "enforce/internal/operands.h"
#include "enforce/internal/print.h"

namespace enforce::internal {

// `std::endl`, `std::hex` and their kin.
template <class Stream>
struct Manipulator {
  // A template, so that the stream needs to be complete only where a manipulator is used.
  template <class Out = std::ostream>
  static void Apply(Out& out, const void* self) {
    static_cast<const Manipulator*>(self)->function(out);
  }

  ENFORCE_INTERNAL_INLINE friend void Erase(const Manipulator& self, Arg& arg) {
    arg.type = Arg::Type::kStreamable;
    arg.pointer = &self;
    arg.stream = &Apply;
  }

  Stream& (*function)(Stream&);
};

struct StreamKind : DefaultKind {
  ENFORCE_INTERNAL_INLINE static void Classify(Failure& failure) {
    failure.SetCode(Code::kFatal);
    failure.streamed = true;
  }
};

template <class... Parts>
using Stream = Message<StreamKind, Parts...>;

template <class Last, std::size_t... kIndex, class... Parts>
ENFORCE_INTERNAL_INLINE Stream<Parts..., Last> Extend(
    const Pack<std::index_sequence<kIndex...>, Parts...>& parts, Last last) {
  return {static_cast<const Slot<kIndex, Parts>&>(parts).part..., last};
}

template <class... Parts, class T, std::enable_if_t<kIsNumber<T>, int> = 0>
ENFORCE_INTERNAL_INLINE auto operator<<(Stream<Parts...> stream, T number) {
  return Extend(stream, number);
}

template <class... Parts, class T,
          std::enable_if_t<!kIsNumber<T> && !std::is_function_v<T>, int> = 0>
ENFORCE_INTERNAL_INLINE auto operator<<(Stream<Parts...> stream, const T& value) {
  return Extend<LonePart<T>>(stream, value);
}

template <class... Parts>
ENFORCE_INTERNAL_INLINE auto operator<<(Stream<Parts...> stream,
                                        std::ostream& (*manipulator)(std::ostream&)) {
  return Extend(stream, Manipulator<std::ostream>{manipulator});
}

template <class... Parts>
ENFORCE_INTERNAL_INLINE auto operator<<(Stream<Parts...> stream,
                                        std::ios_base& (*manipulator)(std::ios_base&)) {
  return Extend(stream, Manipulator<std::ios_base>{manipulator});
}

// Raises when it meets the finished stream. `&&` binds less tightly than `<<`, and evaluates its
// left side first.
template <class V>
class StreamRaiser {
 public:
  ENFORCE_INTERNAL_INLINE StreamRaiser(const V& verdict, const char* site, const char* file,
                                       const char* function)
      : raiser_(verdict), site_(site), file_(file), function_(function) {}

  template <class... Parts>
  [[noreturn]] ENFORCE_INTERNAL_INLINE void operator&&(Stream<Parts...> stream) && {
    raiser_.Raise(site_, file_, function_, stream);
  }

 private:
  typename V::Raiser raiser_;
  const char* site_;
  const char* file_;
  const char* function_;
};

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_STREAM_H_
