#ifndef ENFORCE_INTERNAL_PLATFORM_LAZY_STRING_H_
#define ENFORCE_INTERNAL_PLATFORM_LAZY_STRING_H_

#include <atomic>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A copy of a text in the caller's own string class, made on first use by any thread. A copy of
// this starts empty.
class LazyString {
 public:
  LazyString() = default;
  ENFORCE_INTERNAL_INLINE LazyString(const LazyString& /*other*/) noexcept {}
  ENFORCE_INTERNAL_INLINE LazyString& operator=(
      const LazyString& /*other*/) noexcept {  // NOLINT(*-self-*)
    delete held_.exchange(nullptr);
    return *this;
  }
  ENFORCE_INTERNAL_INLINE ~LazyString() { delete held_.load(); }

  template <class String>
  ENFORCE_INTERNAL_HIDDEN const String& Get(std::string_view text) const {
    struct Copy : Held {
      explicit Copy(std::string_view from) : string(from) {}
      String string;
    };
    Held* held = held_.load();
    if (held == nullptr) {
      Held* const fresh = new Copy(text);
      held_.compare_exchange_strong(held, fresh) ? void(held = fresh) : delete fresh;
    }
    return static_cast<const Copy*>(held)->string;
  }

 private:
  struct Held {
    ENFORCE_INTERNAL_HIDDEN virtual ~Held() = default;
  };

  mutable std::atomic<Held*> held_{nullptr};
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_PLATFORM_LAZY_STRING_H_
