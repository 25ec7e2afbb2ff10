// Errors as Python exceptions. Include pybind11 or nanobind first. Every function needs the GIL.
//
//   PYBIND11_MODULE(runtime, module) {
//     enforce::RegisterPybind11(module);  // Or `RegisterNanobind`.
//     enforce::AddPythonClass<ShapeError>(module.ptr(), "ShapeError");
//   }
//
//   >>> runtime.reshape(9)
//     File "/src/tensor.cc", line 14, in Reshape(int)
//   runtime.ShapeError: rank 9 (at tensor.cc:14)
//     Expected rank <= 8, but received 9 > 8
//
// The module gets a class for each category, such as `NotFoundError`, under both `EnforceError` and
// a built-in class. All modules in an interpreter get the same classes.

#ifndef ENFORCE_PYTHON_H_
#define ENFORCE_PYTHON_H_

#include <Python.h>

#include <exception>
#include <type_traits>
#include <utility>

#include "enforce/category.h"
#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/internal/boundary/any_exception.h"
#include "enforce/internal/boundary/python_api.h"
#include "enforce/internal/boundary/python_convert.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// For a module that uses another binding library, or none.
class ENFORCE_INTERNAL_HIDDEN PythonErrors {
 public:
  // If `exception` holds a Python exception, as a binding library's own class does, returns a new
  // reference to that; otherwise null.
  using Unwrap = PyObject* (*)(const std::exception_ptr& exception);

  // Adds the classes to `module`. Returns false, with a Python error set, if that fails.
  static bool Export(PyObject* module) {
    return internal::python::Call("_export", "(O)", module) != nullptr;
  }

  // `Export`, and then an object for a translator to keep for ever, or null.
  static PythonErrors* Create(PyObject* module, Unwrap unwrap = nullptr) {
    return Export(module) ? new PythonErrors(unwrap) : nullptr;
  }

  // `unwrap` may be null.
  explicit PythonErrors(Unwrap unwrap = nullptr) : unwrap_(unwrap) {}

  // Sets Python's error indicator to the exception, with its C++ frames and its causes. An error
  // that was set already, or that Python is handling, becomes its `__context__`.
  void Raise(const std::exception& exception) const {
    Ref pending = internal::python::TakeError();
    const Ref raised = ConvertChain(exception);
    if (!raised) return;
    PyErr_SetObject(reinterpret_cast<PyObject*>(Py_TYPE(raised.get())), raised.get());
    if (pending) PyException_SetContext(raised.get(), pending.release());
  }

  // Describes a Python exception for `ENFORCE_OK`, with the category that suits its class.
  static void Describe(PyObject* exception, StatusReport& report) {
    using internal::python::ViewOfBytes;
    const Ref facts = internal::python::Call("_describe", "(O)", exception);
    PyErr_Clear();
    if (!facts) return report.Set("Python", 0, "", "", Code::kUnknown);
    const auto fact = [&](int index) { return PyTuple_GetItem(facts.get(), index); };
    report.Set("Python", 0, ViewOfBytes(fact(1)), ViewOfBytes(fact(2)),
               static_cast<Code>(PyLong_AsLong(fact(0))));
  }

 private:
  using Ref = internal::python::Ref;

  Ref ConvertChain(const std::exception& exception) const {
    Ref first;
    PyObject* last = nullptr;
    internal::VisitChain(exception, [&](const internal::Link& link) {
      Ref next(unwrap_ != nullptr && link.pointer ? unwrap_(link.pointer) : nullptr);
      const bool is_pythons = next != nullptr;
      if (!is_pythons) next = internal::python::Convert(link);
      if (!next) return false;
      PyObject* const outer = std::exchange(last, next.get());
      // `except Exception` must not catch a `KeyboardInterrupt` or a `SystemExit`.
      if (outer == nullptr || PyErr_GivenExceptionMatches(last, PyExc_Exception) == 0) {
        first = std::move(next);
      } else {
        PyException_SetCause(outer, next.release());
      }
      return !is_pythons;
    });
    if (first) PyErr_Clear();  // A missing cause is better than another error.
    return first;
  }

  Unwrap unwrap_;
};

// Gives a class that you raise with `errors::Of<Class>` a Python class, `module.name`. Its base is
// that of the nearest C++ base which was added before it, or else its category's. Returns false,
// with a Python error set, if that fails.
template <class Class>
ENFORCE_INTERNAL_HIDDEN bool AddPythonClass(PyObject* module, const char* name) {
  namespace python = internal::python;
  using internal::ClassProbe;
  static ClassProbe probe = ClassProbe::Of<Class>();
  const python::Ref base = python::FindClass(
      internal::OwnClass<Class>::Get().code,
      [](const ClassProbe& earlier) { return earlier.has_subclass(probe.throw_pointer); });
  return base && python::Call("_add_class", "(OsON)", module, name, base.get(),
                              PyCapsule_New(&probe, python::kProbeName, nullptr));
}

namespace internal::python {

// Whether it, or one of its causes, was raised by enforce.
ENFORCE_INTERNAL_HIDDEN inline bool HasOurs(const std::exception& exception) {
  bool found = false;
  VisitChain(exception, [&](const Link& link) {
    found = link.standard != nullptr && ErrorIn(*link.standard) != nullptr;
    return !found;
  });
  return found;
}

// An `Unwrap` for the binding library's class.
template <class Holder>
ENFORCE_INTERNAL_HIDDEN PyObject* UnwrapFrom(const std::exception_ptr& exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const Holder& holder) {
#ifdef PYBIND11_VERSION_MAJOR
    if constexpr (std::is_same_v<Holder, pybind11::error_already_set>) {
      if (holder.trace()) PyException_SetTraceback(holder.value().ptr(), holder.trace().ptr());
    }
#endif
    return holder.value().inc_ref().ptr();
  } catch (...) {
    return nullptr;
  }
}

// A binding library's translator. It leaves what it does not claim to the next one.
template <class Holder, class Claims>
ENFORCE_INTERNAL_HIDDEN void Translate(const std::exception_ptr& exception, Claims claims) {
  try {
    std::rethrow_exception(exception);
  } catch (const std::exception& standard) {
    if (!claims(standard)) throw;
    PythonErrors(UnwrapFrom<Holder>).Raise(standard);
  }
}

// `catch (const pybind11::error_already_set& e) { ENFORCE_OK(e); }` throws a Python exception as
// its category's class. It stays the cause, and so is `__cause__` back in Python.
template <class Holder, class AcquireGil>
struct ENFORCE_INTERNAL_HIDDEN HolderTraits {
  static bool IsOk(const Holder& /*holder*/) { return false; }
  static void Describe(const Holder& holder, StatusReport& report) {
    const AcquireGil gil;
    SetCause(report, std::make_exception_ptr(holder));
    PythonErrors::Describe(holder.value().ptr(), report);
  }
};

}  // namespace internal::python

#ifdef PYBIND11_VERSION_MAJOR

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<pybind11::error_already_set>
    : internal::python::HolderTraits<pybind11::error_already_set, pybind11::gil_scoped_acquire> {};

// Adds the classes to `module`, and translates our errors. That holds in other pybind11 modules
// too, such as PyTorch's, which calls your operators.
static inline void RegisterPybind11(const pybind11::module_& module) {
  using internal::python::Translate;
  using pybind11::error_already_set;
  if (!PythonErrors::Export(module.ptr())) throw error_already_set();
  // NOLINTBEGIN(performance-unnecessary-value-param)
  pybind11::register_exception_translator([](std::exception_ptr thrown) {
    Translate<error_already_set>(thrown, internal::python::HasOurs);
  });
  // Another library's class keeps its own translation in that library's module.
  pybind11::register_local_exception_translator([](std::exception_ptr thrown) {
    Translate<error_already_set>(thrown, [](const std::exception& e) {
      return internal::As<Error>(e) != nullptr || internal::FindCategory(e) != nullptr;
    });
  });
  // NOLINTEND(performance-unnecessary-value-param)
}

#endif

#ifdef NB_VERSION_MAJOR

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<nanobind::python_error>
    : internal::python::HolderTraits<nanobind::python_error, nanobind::gil_scoped_acquire> {};

// Adds the classes to `module`, and translates our errors.
static inline void RegisterNanobind(const nanobind::module_& module) {
  if (!PythonErrors::Export(module.ptr())) throw nanobind::python_error();
  nanobind::register_exception_translator([](const std::exception_ptr& thrown, void* /*data*/) {
    internal::python::Translate<nanobind::python_error>(thrown, [](const std::exception& e) {
      return internal::python::HasOurs(e) || internal::FindCategory(e) != nullptr;
    });
  });
}

#endif

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_PYTHON_H_
