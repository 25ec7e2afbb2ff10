// An extension that raises into Python from under some frames, with our error or with cpptrace's.

#include <pybind11/pybind11.h>

#include <cpptrace/cpptrace.hpp>

#include "bench/contender.h"
#include "enforce/python.h"

PYBIND11_MODULE(python_bench, module) {  // NOLINT
  enforce::RegisterPybind11(module);
  module.def("enforce", [](int depth) {
    bench::Descend(
        0, depth, [&] { ENFORCE_LT(depth, 0, enforce::errors::InvalidArgument("dim %d", depth)); });
  });
  module.def("cpptrace", [](int depth) {
    bench::Descend(0, depth, [] { throw cpptrace::runtime_error("dim"); });
  });
}
