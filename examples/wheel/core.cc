#include <pybind11/pybind11.h>
// After pybind11.
#include <enforce/python.h>

namespace {

struct ShapeError : enforce::InvalidArgumentError {
  using InvalidArgumentError::InvalidArgumentError;
};

int CountRows(int elements, int columns) {
  ENFORCE_CONTEXT("reshaping %d elements", elements);
  ENFORCE_GT(columns, 0, enforce::errors::Of<ShapeError>("a row needs a column"));
  ENFORCE_EQ(elements % columns, 0, enforce::errors::Of<ShapeError>("the last row is not full"));
  return elements / columns;
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  enforce::RegisterPybind11(module);
  enforce::AddPythonClass<ShapeError>(module.ptr(), "ShapeError");
  module.def("count_rows", CountRows);
}
