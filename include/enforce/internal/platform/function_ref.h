#ifndef ENFORCE_INTERNAL_PLATFORM_FUNCTION_REF_H_
#define ENFORCE_INTERNAL_PLATFORM_FUNCTION_REF_H_

#include <string_view>
#include <utility>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

template <class Signature>
class FunctionRef;

// Refers to a callable that outlives it. Headers and the library pass each other strings and lists
// through one of these, since they may be built with different containers, or another Abseil.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class Callable,
            class = decltype(std::declval<const Callable&>()(std::declval<Args>()...))>
  ENFORCE_INTERNAL_INLINE FunctionRef(const Callable& callable)  // NOLINT(*-explicit-*)
      : callable_(&callable), call_(&Call<Callable>) {}

  ENFORCE_INTERNAL_INLINE Result operator()(Args... args) const {
    return call_(callable_, static_cast<Args&&>(args)...);
  }

 private:
  template <class Callable>
  ENFORCE_INTERNAL_HIDDEN static Result Call(const void* callable, Args... args) {
    return static_cast<Result>(
        (*static_cast<const Callable*>(callable))(static_cast<Args&&>(args)...));
  }

  const void* callable_;
  Result (*call_)(const void*, Args...);
};

// Takes a whole text. It may throw `std::bad_alloc`, which the library catches.
using TextSink = FunctionRef<void(std::string_view)>;

template <class String>
struct AssignTo {
  ENFORCE_INTERNAL_INLINE void operator()(std::string_view text) const { string = text; }

  String& string;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PLATFORM_FUNCTION_REF_H_
