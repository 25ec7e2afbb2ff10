// One C++ exception as a Python one.

#ifndef ENFORCE_INTERNAL_BOUNDARY_PYTHON_CONVERT_H_
#define ENFORCE_INTERNAL_BOUNDARY_PYTHON_CONVERT_H_

#include <Python.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "enforce/category.h"
#include "enforce/internal/boundary/any_exception.h"
#include "enforce/internal/boundary/python_api.h"
#include "enforce/internal/platform/paths.h"
#include "enforce/trace.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::python {

// Only modules of one release can read each other's probes.
inline constexpr const char* kProbeName =
    "enforce." ENFORCE_INTERNAL_QUOTE_EXPANDED(ENFORCE_INTERNAL_VERSION);

// The most derived of the users' classes that matches, or else `code` as a number.
template <class Matches>
ENFORCE_INTERNAL_HIDDEN Ref FindClass(Code code, Matches matches) {
  const Ref module = SharedModule();
  const Ref list(module ? PyObject_GetAttrString(module.get(), "_own_classes") : nullptr);
  const Ref classes(list ? PySequence_Tuple(list.get()) : nullptr);
  if (!classes) return nullptr;
  const ClassProbe* best = nullptr;
  PyObject* best_class = nullptr;
  for (Py_ssize_t i = 0; i < PyTuple_Size(classes.get()); ++i) {
    PyObject* const pair = PyTuple_GetItem(classes.get(), i);
    PyObject* const capsule = PyTuple_GetItem(pair, 0);
    if (PyCapsule_IsValid(capsule, kProbeName) == 0) continue;
    const auto* const probe =
        static_cast<const ClassProbe*>(PyCapsule_GetPointer(capsule, kProbeName));
    if (matches(*probe) && (best == nullptr || best->has_subclass(probe->throw_pointer))) {
      best = probe;
      best_class = PyTuple_GetItem(pair, 1);
    }
  }
  return Ref(best != nullptr ? Py_BuildValue("O", best_class)
                             : PyLong_FromLong(static_cast<int>(KnownCode(code))));
}

// The functions, files and lines from the check out to the interpreter, whose own frames would
// mean reading its debug info. Those with no name are only in `text`.
ENFORCE_INTERNAL_HIDDEN inline Ref NewFrames(const Error& error, Ref& text) {
  Ref frames(PyList_New(0));
  const auto add = [&](std::string_view function, std::string_view file, int line) {
    const Ref frame(
        frames ? Py_BuildValue("NNi", NewString(function), NewString(file), line > 0 ? line : 0)
               : nullptr);
    if (!frame || PyList_Append(frames.get(), frame.get()) != 0) frames = nullptr;
  };
  const SourceLocation& check = error.location();
  // Python opens a frame's file, so it gets none that another process has named.
  bool needs_check = *check.file != '\0' && !ExtrasOf(error).is_remote;
  const auto visit = [&](const FrameView& frame) {
    const bool is_check = std::exchange(needs_check, false);
    if (!frame.file.empty()) {
      add(frame.function, frame.file, frame.line);
    } else if (is_check) {
      add(check.function, check.file, check.line);
    } else if (!frame.function.empty()) {
      const std::string name(BaseName(frame.module));
      add(frame.function, "<" + name + ">", 0);
    }
  };
  // Unlike a function's address, the version's is always in the interpreter's own module.
  VisitFramesUpTo(error.trace(), Py_GetVersion(), visit, [&](std::string_view lines) {
    if (frames) text.reset(NewString(lines));
  });
  if (needs_check) add(check.function, check.file, check.line);
  return PyErr_Occurred() == nullptr ? std::move(frames) : nullptr;
}

ENFORCE_INTERNAL_HIDDEN inline Ref NewAttributes(const Error& error, PyObject* trace) {
  Ref notes(PyTuple_New(static_cast<Py_ssize_t>(error.notes().size())));
  for (std::size_t i = 0; notes && i < error.notes().size(); ++i) {
    PyObject* const note = NewString(error.notes()[i]);
    if (note == nullptr) return nullptr;
    PyTuple_SetItem(notes.get(), static_cast<Py_ssize_t>(i), note);
  }
  Ref attributes(Py_BuildValue("{si sN sN sN si sO}", "code", static_cast<int>(error.code()),
                               "message", NewString(error.message()), "notes", notes.release(),
                               "file", NewString(error.location().file), "line",
                               error.location().line, "cpp_trace", trace));
  const auto add = [&](const Ref& more) {
    if (!more || PyDict_Update(attributes.get(), more.get()) != 0) attributes = nullptr;
  };
  const Extras extras = ExtrasOf(error);
  if (attributes && !extras.origin.empty()) {
    add(Ref(Py_BuildValue("{sN si sN sN}", "vendor", NewString(extras.vendor), "native_code",
                          extras.native_code, "native_name", NewString(extras.native_name),
                          "is_sticky", PyBool_FromLong(extras.sticky))));
  }
  if (attributes && extras.has_remote_trace) {
    const std::string remote = error.trace().ToString();
    add(Ref(Py_BuildValue("{s[N] sN}", "__notes__", NewString(remote), "cpp_trace",
                          NewString(remote))));
  }
  return attributes;
}

ENFORCE_INTERNAL_HIDDEN inline Ref Convert(const Link& link) {
  const Error error = AsError(link);
  const Ref type = FindClass(error.code(), [&](const ClassProbe& probe) {
    return link.standard != nullptr && probe.has_instance(*link.standard);
  });
  Ref trace(type ? NewString("") : nullptr);
  const Ref frames = trace ? NewFrames(error, trace) : nullptr;
  const Ref attributes = frames ? NewAttributes(error, trace.get()) : nullptr;
  if (!attributes) return nullptr;
  return Call("_make", "(ONOO)", type.get(), NewString(WithoutClassName(error)), attributes.get(),
              frames.get());
}

}  // namespace internal::python
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_BOUNDARY_PYTHON_CONVERT_H_
