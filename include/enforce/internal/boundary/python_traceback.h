// C++ frames as entries of a Python traceback.

#ifndef ENFORCE_INTERNAL_BOUNDARY_PYTHON_TRACEBACK_H_
#define ENFORCE_INTERNAL_BOUNDARY_PYTHON_TRACEBACK_H_

#include <Python.h>
#include <dlfcn.h>
#include <frameobject.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "enforce/internal/boundary/any_exception.h"
#include "enforce/trace.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct Decref {
  void operator()(PyObject* object) const { Py_DecRef(object); }
};
using PyRef = std::unique_ptr<PyObject, Decref>;

// Clears Python's error indicator, and returns the exception that it held, or null.
inline PyRef TakePythonError() {
  PyObject* type = nullptr;
  PyObject* value = nullptr;
  PyObject* traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  if (traceback != nullptr) PyException_SetTraceback(value, traceback);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
  return PyRef(value);
}

// Bytes that are not UTF-8 are shown as escapes.
inline PyObject* NewString(std::string_view text) {
  return PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()),
                              "backslashreplace");
}

class ENFORCE_INTERNAL_HIDDEN PythonTracebacks {
 public:
  // The frames from the check out to the binding library. Null if there are none, or no memory.
  PyRef Make(const StackTrace& trace) {
    PyRef traceback;
    // Naming the interpreter's own frames would mean reading its debug info.
    std::size_t count = 0;
    while (count < trace.size() && !IsInterpreter(trace.address(count))) ++count;
    std::vector<Frame> frames;
    VisitInnermostFrames(
        trace, count, [&](const FrameView& frame) { frames.push_back(frame.As<std::string>()); });
    for (const Frame& frame : frames) {
      if (IsBindingLibrary(frame)) continue;
      const PyRef python_frame = NewFrame(frame);
      PyRef outer(python_frame
                      ? PyObject_CallFunction(reinterpret_cast<PyObject*>(&PyTraceBack_Type),
                                              "OOii", traceback ? traceback.get() : Py_None,
                                              python_frame.get(), -1, frame.line)
                      : nullptr);
      if (!outer) break;
      traceback = std::move(outer);
    }
    PyErr_Clear();  // A shorter traceback is better than another error.
    return traceback;
  }

 private:
  // A project may well keep its own bindings in a folder named pybind11.
  static bool IsBindingLibrary(const Frame& frame) {
    for (const char* folder : {"/include/pybind11/", "/include/nanobind/", "/nanobind/src/"}) {
      if (frame.file.find(folder) != std::string::npos) return true;
    }
    return frame.function.find("pybind11::cpp_function::") != std::string::npos;
  }

  static const void* ModuleOf(const void* address) {
    Dl_info info = {};
    return dladdr(address, &info) != 0 ? info.dli_fbase : nullptr;
  }

  bool IsInterpreter(std::uintptr_t address) {
    const auto [entry, is_new] = is_interpreter_.try_emplace(address);
    if (is_new)
      entry->second = ModuleOf(reinterpret_cast<const void*>(address)) == ModuleOf(Py_GetVersion());
    return entry->second;
  }

  PyRef NewFrame(const Frame& frame) {
    const PyRef file(NewString(frame.file.empty() ? frame.module : frame.file));
    const PyRef function(NewString(frame.function.empty() ? "??" : frame.function));
    if (!file || !function || !globals_) return nullptr;
    const PyRef code(reinterpret_cast<PyObject*>(PyCode_NewEmpty(
        PyUnicode_AsUTF8(file.get()), PyUnicode_AsUTF8(function.get()), frame.line)));
    if (!code) return nullptr;
    return PyRef(reinterpret_cast<PyObject*>(
        PyFrame_New(PyThreadState_Get(), reinterpret_cast<PyCodeObject*>(code.get()),
                    globals_.get(), nullptr)));
  }

  PyRef globals_{PyDict_New()};
  std::unordered_map<std::uintptr_t, bool> is_interpreter_;  // `dladdr` is slow.
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_BOUNDARY_PYTHON_TRACEBACK_H_
