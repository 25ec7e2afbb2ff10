// Errors as Python exceptions. It uses only the CPython API, and every function needs the GIL.
//
//   PYBIND11_MODULE(runtime, module) {
//     enforce::RegisterPybind11(module);  // Include <pybind11/pybind11.h> first.
//   }
//
// The module gets a class for each category, such as `NotFoundError`, under both `EnforceError` and
// a built-in class. docs/boundaries.md has the attributes, and the lines for nanobind.

#ifndef ENFORCE_PYTHON_H_
#define ENFORCE_PYTHON_H_

#include <Python.h>

#include <array>
#include <cstddef>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/boundary/any_exception.h"
#include "enforce/internal/boundary/python_traceback.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// A module's exception classes. It is never destroyed, since the interpreter may go first.
class ENFORCE_INTERNAL_HIDDEN PythonErrors {
 public:
  // If `exception` holds a Python exception, as a binding library's own class does, returns a new
  // reference to that; otherwise null.
  using Unwrap = PyObject* (*)(const std::exception_ptr& exception);

  // Adds the classes to `module`. Returns null, with a Python error set, if that fails.
  static PythonErrors* Create(PyObject* module, Unwrap unwrap = nullptr) {
    std::unique_ptr<PythonErrors> errors(new PythonErrors(unwrap));
    const internal::PyRef base = AddClass(module, "EnforceError", PyExc_Exception, nullptr);
    if (!base) return nullptr;
    const auto add = [&](Code code) {
      const internal::PyRef bases(PyTuple_Pack(2, base.get(), BuiltInBase(code)));
      const internal::PyRef members(Py_BuildValue("{si}", kCodeAttribute, static_cast<int>(code)));
      return bases && members &&
             errors->classes_.emplace_back(
                 AddClass(module, CodeName(code), bases.get(), members.get()));
    };
#define ENFORCE_INTERNAL_ADD_CLASS(category, number) &&add(Code::k##category)
    const bool added = add(Code::kUnknown) ENFORCE_INTERNAL_CATEGORIES(ENFORCE_INTERNAL_ADD_CLASS);
#undef ENFORCE_INTERNAL_ADD_CLASS
    return added ? errors.release() : nullptr;
  }

  // Sets Python's error indicator to the exception, with its C++ frames and its causes. An error
  // that was set already, or that Python is handling, becomes its `__context__`.
  void Raise(const std::exception& exception) {
    internal::PyRef pending = internal::TakePythonError();
    internal::PyRef raised = ConvertChain(exception);
    if (!raised) return;
    PyErr_SetObject(reinterpret_cast<PyObject*>(Py_TYPE(raised.get())), raised.get());
    if (pending) PyException_SetContext(raised.get(), pending.release());
  }

  // Describes a Python exception for `ENFORCE_OK`. Its category is that of our class, or the one
  // that has its built-in class as a base.
  static void Describe(PyObject* exception, StatusReport& report) {
    const Code code = CodeOf(exception);
    const internal::PyRef text(PyObject_Str(exception));
    const internal::PyRef bytes(
        text ? PyUnicode_AsEncodedString(text.get(), "utf-8", "backslashreplace") : nullptr);
    PyErr_Clear();
    report.Set("Python", 0, Py_TYPE(exception)->tp_name,
               bytes ? std::string_view(PyBytes_AsString(bytes.get()),
                                        static_cast<std::size_t>(PyBytes_Size(bytes.get())))
                     : "",
               code);
  }

 private:
  explicit PythonErrors(Unwrap unwrap) : unwrap_(unwrap) {}

  // Marks our classes, those of other modules too.
  static constexpr const char* kCodeAttribute = "_enforce_code";

  // The other categories are under `RuntimeError`.
  static std::array<std::pair<Code, PyObject*>, 7> BuiltInBases() {
    return {{{Code::kInvalidArgument, PyExc_ValueError},
             {Code::kOutOfRange, PyExc_IndexError},
             {Code::kResourceExhausted, PyExc_MemoryError},
             {Code::kUnimplemented, PyExc_NotImplementedError},
             {Code::kFatal, PyExc_SystemError},
             {Code::kExternal, PyExc_OSError},
             {Code::kInvalidType, PyExc_TypeError}}};
  }

  static PyObject* BuiltInBase(Code code) {
    for (const auto& [category, base] : BuiltInBases()) {
      if (category == code) return base;
    }
    return PyExc_RuntimeError;
  }

  // `KeyboardInterrupt` and `SystemExit`, which `except Exception` must not catch.
  static bool IsInterruption(PyObject* exception) {
    return PyErr_GivenExceptionMatches(exception, PyExc_Exception) == 0;
  }

  static Code CodeOf(PyObject* exception) {
    auto* const type = reinterpret_cast<PyObject*>(Py_TYPE(exception));
    const internal::PyRef code(PyObject_GetAttrString(type, kCodeAttribute));
    PyErr_Clear();
    if (code && PyLong_Check(code.get())) return static_cast<Code>(PyLong_AsLong(code.get()));
    if (IsInterruption(exception)) return Code::kCancelled;
    for (const auto& [category, base] : BuiltInBases()) {
      if (PyErr_GivenExceptionMatches(exception, base) != 0) return category;
    }
    return Code::kUnknown;
  }

  // It carries the module's name, which is how pickle finds it again.
  static internal::PyRef AddClass(PyObject* module, const char* name, PyObject* bases,
                                  PyObject* members) {
    const char* const module_name = PyModule_GetName(module);
    if (module_name == nullptr) return nullptr;
    internal::PyRef type(
        PyErr_NewException((std::string(module_name) + "." + name).c_str(), bases, members));
    return type && PyObject_SetAttrString(module, name, type.get()) == 0 ? std::move(type)
                                                                         : nullptr;
  }

  static PyObject* NewAttributes(const Error& error) {
    using internal::NewString;
    const internal::Extras extras = internal::ExtrasOf(error);
    const bool has_vendor = !extras.origin.empty();
    const auto optional = [&](PyObject* value) {
      internal::PyRef owned(value);
      return has_vendor ? owned.release() : Py_BuildValue("");
    };
    PyObject* const notes = PyTuple_New(static_cast<Py_ssize_t>(error.notes().size()));
    for (std::size_t i = 0; notes != nullptr && i < error.notes().size(); ++i) {
      PyTuple_SetItem(notes, static_cast<Py_ssize_t>(i), NewString(error.notes()[i]));
    }
    return Py_BuildValue(
        "{si sN sN sN si sN sN sN sN}", "code", static_cast<int>(error.code()), "message",
        NewString(error.message()), "notes", notes, "file", NewString(error.location().file),
        "line", error.location().line, "vendor", optional(NewString(extras.vendor)), "native_code",
        optional(PyLong_FromLong(extras.native_code)), "native_name",
        optional(NewString(extras.native_name)), "is_sticky", PyBool_FromLong(extras.sticky));
  }

  // Null, with a Python error set, if memory runs out.
  internal::PyRef Convert(const Error& error) {
    PyObject* const type = classes_[static_cast<std::size_t>(error.code())].get();
    internal::PyRef exception(
        PyObject_CallFunction(type, "N", internal::NewString(internal::ExtrasOf(error).what)));
    const internal::PyRef attributes(exception ? NewAttributes(error) : nullptr);
    if (!attributes || PyObject_SetAttrString(exception.get(), "__dict__", attributes.get()) != 0)
      return nullptr;
    if (internal::ExtrasOf(error).has_remote_trace) {  // Python would open the files of its frames.
      const internal::PyRef notes(
          Py_BuildValue("[N]", internal::NewString(error.trace().ToString())));
      if (!notes || PyDict_SetItemString(attributes.get(), "__notes__", notes.get()) != 0)
        return nullptr;
    } else if (const internal::PyRef traceback = tracebacks_.Make(error.trace())) {
      PyException_SetTraceback(exception.get(), traceback.get());
    }
    return exception;
  }

  internal::PyRef ConvertChain(const std::exception& exception) {
    internal::PyRef first;
    PyObject* last = nullptr;
    internal::VisitChain(exception, [&](const internal::Link& link) {
      internal::PyRef next(unwrap_ != nullptr && link.pointer ? unwrap_(link.pointer) : nullptr);
      const bool is_pythons = next != nullptr;
      if (!is_pythons) next = Convert(internal::AsError(link));
      if (!next) return false;
      PyObject* const outer = std::exchange(last, next.get());
      if (outer == nullptr || (is_pythons && IsInterruption(last))) {
        first = std::move(next);
      } else {
        PyException_SetCause(outer, next.release());
      }
      return !is_pythons;
    });
    return first;
  }

  Unwrap unwrap_;
  std::vector<internal::PyRef> classes_;  // By code.
  internal::PythonTracebacks tracebacks_;
};

#ifdef PYBIND11_VERSION_MAJOR

// `catch (const pybind11::error_already_set& e) { ENFORCE_OK(e); }` throws a Python exception as
// its category's class. It stays the cause, and so is `__cause__` back in Python.
template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<pybind11::error_already_set> {
  static bool IsOk(const pybind11::error_already_set& /*python*/) { return false; }
  static void Describe(const pybind11::error_already_set& python, StatusReport& report) {
    const pybind11::gil_scoped_acquire gil;
    internal::SetCause(report, std::make_exception_ptr(python));
    PythonErrors::Describe(python.value().ptr(), report);
  }
};

// Translates our errors in this module's functions. Other exceptions are left to pybind11, which
// also gives a Python callback's exception back as the same object.
static inline void RegisterPybind11(const pybind11::module_& module) {
  static PythonErrors* errors = nullptr;
  errors = PythonErrors::Create(module.ptr(), [](const std::exception_ptr& exception) -> PyObject* {
    try {
      std::rethrow_exception(exception);
    } catch (const pybind11::error_already_set& python) {
      if (python.trace()) PyException_SetTraceback(python.value().ptr(), python.trace().ptr());
      return python.value().inc_ref().ptr();
    } catch (...) {
      return nullptr;
    }
  });
  if (errors == nullptr) throw pybind11::error_already_set();
  pybind11::register_local_exception_translator([](std::exception_ptr exception) {
    try {
      std::rethrow_exception(std::move(exception));
    } catch (const Error& error) {
      errors->Raise(error);
    }
  });
}

#endif

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_PYTHON_H_
