#ifndef ENFORCE_SRC_CORE_OBSERVER_H_
#define ENFORCE_SRC_CORE_OBSERVER_H_

#include "enforce/observer.h"
#include "src/core/error_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// While it lives, this thread's errors are not observed.
class Unobserved {
 public:
  Unobserved() noexcept;
  Unobserved(const Unobserved&) = delete;
  Unobserved& operator=(const Unobserved&) = delete;
  ~Unobserved();

  // False if it has changed nothing: another one lives, or the system has no room.
  bool is_first() const { return is_first_; }

 private:
  bool is_first_;
};

// For each new error. It keeps no reference.
void Observe(ErrorState error) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_OBSERVER_H_
