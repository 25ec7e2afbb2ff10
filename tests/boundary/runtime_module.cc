// The extension that python_test.py imports.

#include <pybind11/pybind11.h>

#include <exception>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>

#include "enforce/json.h"
#include "enforce/python.h"
#include "enforce/system.h"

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

struct ShapeError : enforce::InvalidArgumentError {
  using InvalidArgumentError::InvalidArgumentError;
};
struct RankError : ShapeError {
  using ShapeError::ShapeError;
};

struct TheirOutOfMemory : std::exception {};
const enforce::CategoryOf<TheirOutOfMemory> kOutOfMemory(enforce::Code::kResourceExhausted);

void FailNested() {
  try {
    Fail(2, "inner");
  } catch (...) {
    std::throw_with_nested(std::runtime_error("outer"));
  }
}

void FailWithErrno(int number) { ENFORCE_OK(std::error_code(number, std::generic_category())); }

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
  enforce::AddPythonClass<ShapeError>(module.ptr(), "ShapeError");
  enforce::AddPythonClass<RankError>(module.ptr(), "RankError");
  module.def("fail", Fail);
  module.def("fail_rank", [] { ENFORCE_THROW(errors::Of<RankError>("rank")); });
  module.def("fail_standard", [] { ENFORCE_THROW(errors::Of<std::out_of_range>("index")); });
  module.def("fail_theirs", [] { throw TheirOutOfMemory(); });
  module.def("fail_nested", FailNested);
  module.def("fail_with_errno", FailWithErrno);
  module.def("fail_twice", FailTwice);
  module.def("call", [](const pybind11::function& callback) { callback(); });
  module.def("wrap", Wrap);
  module.def("catch_by_category", CatchByCategory);
  module.def("to_integer", ToInteger);
  module.def("fail_in_a_thread", FailInAThread);
  module.def("from_json",
             [](const std::string& json) { std::rethrow_exception(enforce::FromJson(json)); });
}
