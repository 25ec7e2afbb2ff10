// The least that makes a function a coroutine.

#ifndef ENFORCE_TESTS_SUPPORT_TASK_H_
#define ENFORCE_TESTS_SUPPORT_TASK_H_

#if defined(__cpp_impl_coroutine)

#include <coroutine>

// NOLINTBEGIN
struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<> handle;
};
// NOLINTEND

#endif

#endif  // ENFORCE_TESTS_SUPPORT_TASK_H_
