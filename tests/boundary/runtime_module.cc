// The extension that python_test.py imports.

#include <pybind11/pybind11.h>

#include <stdexcept>
#include <string>

#include "enforce/python.h"

namespace {

namespace errors = enforce::errors;

__attribute__((noinline)) void Fail(int code, const std::string& text) {
  ENFORCE_CONTEXT("testing");
  ENFORCE_THROW(errors::WithCode(static_cast<enforce::Code>(code), text));
}

void Wrap(const pybind11::function& callback) {
  try {
    callback();
  } catch (...) {
    ENFORCE_THROW(errors::Unavailable("wrapped").CausedBy(std::current_exception()));
  }
}

void FailTwice() {
  try {
    throw std::out_of_range("inner");
  } catch (...) {
    std::throw_with_nested(enforce::CudaException(700));
  }
}

}  // namespace

PYBIND11_MODULE(runtime, module) {  // NOLINT
  enforce::RegisterPybind11(module);
  module.def("fail", Fail);
  module.def("fail_twice", FailTwice);
  module.def("call", [](const pybind11::function& callback) { callback(); });
  module.def("wrap", Wrap);
}
