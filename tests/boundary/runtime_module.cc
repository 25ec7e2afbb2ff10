// The extension that python_test.py imports.

#include <pybind11/pybind11.h>

#include <exception>
#include <stdexcept>
#include <string>
#include <thread>

#include "enforce/json.h"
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

void CatchByCategory(const pybind11::function& callback) {
  try {
    callback();
  } catch (const pybind11::error_already_set& python) {
    ENFORCE_OK(python, "calling back");
  }
}

void ToInteger(const pybind11::object& object) {
  ENFORCE_NE(PyLong_AsLong(object.ptr()), -1, errors::InvalidType("not an integer"));
}

void FailInAThread() {
  std::exception_ptr thrown;
  std::thread([&] {
    try {
      Fail(2, "in a thread");
    } catch (...) {
      thrown = std::current_exception();
    }
  }).join();
  std::rethrow_exception(thrown);
}

}  // namespace

PYBIND11_MODULE(runtime, module) {  // NOLINT
  enforce::RegisterPybind11(module);
  module.def("fail", Fail);
  module.def("fail_twice", FailTwice);
  module.def("call", [](const pybind11::function& callback) { callback(); });
  module.def("wrap", Wrap);
  module.def("catch_by_category", CatchByCategory);
  module.def("to_integer", ToInteger);
  module.def("fail_in_a_thread", FailInAThread);
  module.def("from_json",
             [](const std::string& json) { std::rethrow_exception(enforce::FromJson(json)); });
}
