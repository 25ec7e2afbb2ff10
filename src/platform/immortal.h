#ifndef ENFORCE_SRC_PLATFORM_IMMORTAL_H_
#define ENFORCE_SRC_PLATFORM_IMMORTAL_H_

#include <new>

namespace enforce::internal {

// A static object that needs no heap and is never destroyed, since errors are raised at exit too.
template <class T>
class Immortal {
 public:
  Immortal() { new (storage_) T(); }

  T& operator*() { return *std::launder(reinterpret_cast<T*>(storage_)); }
  T* operator->() { return &**this; }

 private:
  alignas(T) char storage_[sizeof(T)];
};

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_PLATFORM_IMMORTAL_H_
