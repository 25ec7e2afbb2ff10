// What enforce/python.h needs of the interpreter. It keeps to the limited API, and has no state of
// its own, so it serves any number of threads and sub-interpreters.

#ifndef ENFORCE_INTERNAL_BOUNDARY_PYTHON_API_H_
#define ENFORCE_INTERNAL_BOUNDARY_PYTHON_API_H_

#include <Python.h>

#include <cstddef>
#include <memory>
#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::python {

// A function that returns null has set a Python error.

struct Decref {
  void operator()(PyObject* object) const { Py_DecRef(object); }
};
using Ref = std::unique_ptr<PyObject, Decref>;

// Clears Python's error indicator, and returns the exception that it held, if any.
ENFORCE_INTERNAL_HIDDEN inline Ref TakeError() {
  PyObject* type = nullptr;
  PyObject* value = nullptr;
  PyObject* traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  if (traceback != nullptr) PyException_SetTraceback(value, traceback);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
  return Ref(value);
}

// Bytes that are not UTF-8 are shown as escapes.
ENFORCE_INTERNAL_HIDDEN inline PyObject* NewString(std::string_view text) {
  return PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()),
                              "backslashreplace");
}

ENFORCE_INTERNAL_HIDDEN inline std::string_view ViewOfBytes(PyObject* bytes) {
  return {PyBytes_AsString(bytes), static_cast<std::size_t>(PyBytes_Size(bytes))};
}

// This interpreter's copy of python_errors.py. It is not in `sys.modules`, which programs restore.
ENFORCE_INTERNAL_HIDDEN inline Ref SharedModule() {
  constexpr const char* kName = "_enforce_errors_1";
  // The raw string leaves out the quotes that open the file's docstring.
  constexpr const char* kSource = "\"\"\""
#include "enforce/internal/boundary/python_errors.py"
      ;
  PyObject* const state = PyInterpreterState_GetDict(PyInterpreterState_Get());
  if (state == nullptr) return Ref(PyErr_NoMemory());
  if (Ref known{PyMapping_GetItemString(state, kName)}) return known;
  PyErr_Clear();
  const Ref module(PyModule_New(kName));
  const Ref code(module ? Py_CompileString(kSource, "<enforce>", Py_file_input) : nullptr);
  PyObject* const globals = code ? PyModule_GetDict(module.get()) : nullptr;
  if (globals == nullptr ||
      PyDict_SetItemString(globals, "__builtins__", PyEval_GetBuiltins()) != 0 ||
      !Ref(PyEval_EvalCode(code.get(), globals, globals))) {
    return nullptr;
  }
  // Another thread may have been faster.
  return Ref(PyObject_CallMethod(state, "setdefault", "sO", kName, module.get()));
}

// Calls one of its functions, with arguments as `Py_BuildValue` takes them.
template <class... Args>
ENFORCE_INTERNAL_HIDDEN Ref Call(const char* function, const char* format, Args... args) {
  const Ref tuple(Py_BuildValue(format, args...));
  const Ref module = tuple ? SharedModule() : nullptr;
  const Ref callable(module ? PyObject_GetAttrString(module.get(), function) : nullptr);
  return Ref(callable ? PyObject_CallObject(callable.get(), tuple.get()) : nullptr);
}

}  // namespace internal::python
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_BOUNDARY_PYTHON_API_H_
