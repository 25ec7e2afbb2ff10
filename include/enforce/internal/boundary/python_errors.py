R"""(
The exception classes that all extension modules in an interpreter share.

Its first and last lines make this file a C++ raw string too, which python_api.h runs once in each
interpreter. Modules from later releases may call the functions here, so keep their signatures, or
change the module's name there. A package ships this file as a stub, for type checkers.
"""

from __future__ import annotations

import copyreg
import functools
import os
import types
from collections.abc import Iterator, Sequence
from typing import Any


class EnforceError(Exception):
    """An error from C++."""

    code: int = 0
    notes: tuple[str, ...] = ()
    file: str = ""
    line: int = 0
    vendor: str | None = None
    native_code: int | None = None
    native_name: str | None = None
    is_sticky: bool = False
    cpp_trace: str = ""  # In the form that enforce-symbolize reads.

    @functools.cached_property
    def message(self) -> str:
        """The text that the check was given, with no values and no notes."""
        return str(self)

    @classmethod
    def _with_base(cls, built_in: type[OSError]) -> Any:
        bases: Any = (cls, built_in)
        return _os_class(*bases)

    @classmethod
    def _with_errno(cls, number: int, *args: object) -> Any:
        error = cls._with_base(type(OSError(number, "")))()
        error.args, error.errno, error.strerror = args, number, os.strerror(number)
        return error


class Error(EnforceError, RuntimeError):
    code = 0


class InvalidArgumentError(EnforceError, ValueError):
    code = 1


class NotFoundError(EnforceError, RuntimeError):
    code = 2


class OutOfRangeError(EnforceError, IndexError):
    code = 3


class AlreadyExistsError(EnforceError, RuntimeError):
    code = 4


class ResourceExhaustedError(EnforceError, MemoryError):
    code = 5


class PreconditionNotMetError(EnforceError, RuntimeError):
    code = 6


class PermissionDeniedError(EnforceError, RuntimeError):
    code = 7


class ExecutionTimeoutError(EnforceError, RuntimeError):
    code = 8


class UnimplementedError(EnforceError, NotImplementedError):
    code = 9


class UnavailableError(EnforceError, RuntimeError):
    code = 10


class FatalError(EnforceError, SystemError):
    code = 11


class ExternalError(EnforceError, OSError):
    code = 12


class InvalidTypeError(EnforceError, TypeError):
    code = 13


class CancelledError(EnforceError, RuntimeError):
    code = 14


_CATEGORIES = tuple(EnforceError.__subclasses__())  # By code.

# The first match counts.
_BUILT_IN: Sequence[tuple[Any, type[EnforceError]]] = [
    ((FileNotFoundError, ProcessLookupError), NotFoundError),
    (FileExistsError, AlreadyExistsError),
    (PermissionError, PermissionDeniedError),
    (TimeoutError, ExecutionTimeoutError),
    ((ConnectionError, BlockingIOError, InterruptedError), UnavailableError),
    ((IsADirectoryError, NotADirectoryError, ChildProcessError), PreconditionNotMetError),
    *((cls.__bases__[1], cls) for cls in _CATEGORIES if cls.__bases__[1] is not RuntimeError),
]

# Users' classes, each with a capsule that recognises its C++ class.
_own_classes: list[tuple[object, type[EnforceError]]] = []


def _export(module: types.ModuleType) -> None:
    for cls in (EnforceError, *_CATEGORIES):
        setattr(module, cls.__name__, cls)
        if cls.__module__ == __name__:  # Pickle finds them through the first module that has them.
            cls.__module__ = module.__name__


def _add_class(
    module: types.ModuleType, name: str, base: type[EnforceError] | int, capsule: object
) -> type[EnforceError]:
    parent = _CATEGORIES[base] if isinstance(base, int) else base
    cls = type(name, (parent,), {"__module__": module.__name__})
    setattr(module, name, cls)
    _own_classes.append((capsule, cls))
    return cls


class _OsClass(type):
    """The type of a class that is both ours and a subclass of OSError. No module has its name."""

    _parents: tuple[type[EnforceError], type[OSError]]


copyreg.pickle(_OsClass, lambda cls: (cls._parents[0]._with_base, cls._parents[1:]))


@functools.cache
def _os_class(ours: type[EnforceError], built_in: type[OSError]) -> type:
    def reduce(error: OSError) -> tuple[object, ...]:
        state = {**vars(error), "errno": error.errno, "strerror": error.strerror}
        return type(error), error.args, state

    members = {
        "__module__": ours.__module__,
        "__str__": BaseException.__str__,
        "__reduce__": reduce,
        "_parents": (ours, built_in),
    }
    bases = (ours,) if issubclass(ours, built_in) else (built_in, ours)
    return _OsClass(ours.__name__, bases, members)


def _never_runs() -> Iterator[None]:
    yield


@functools.lru_cache(maxsize=4096)
def _frame(function: str, file: str, line: int) -> types.FrameType | None:
    """None for a frame of the binding library."""
    folders = ["/include/pybind11/", "/include/nanobind/", "/nanobind/src/"]
    if "pybind11::cpp_function::" in function or any(folder in file for folder in folders):
        return None
    code = _never_runs.__code__.replace(co_name=function, co_filename=file, co_firstlineno=line)
    frame: types.FrameType = types.FunctionType(code, {})().gi_frame
    return frame


def _make(
    of: type[EnforceError] | int,
    text: str,
    attributes: dict[str, Any],
    frames: list[tuple[str, str, int]],
) -> EnforceError:
    cls = _CATEGORIES[of] if isinstance(of, int) else of
    is_posix = attributes.get("vendor") == "POSIX"
    error: EnforceError = (
        cls._with_errno(attributes["native_code"], text) if is_posix else cls(text)
    )
    vars(error).update(attributes)
    traceback = None
    for place in frames:
        if frame := _frame(*place):
            traceback = types.TracebackType(traceback, frame, -1, place[2])
    return error.with_traceback(traceback)


def _describe(error: BaseException) -> tuple[int, bytes, bytes]:
    """Its category, its class's name and its text."""
    if isinstance(error, EnforceError):
        category = next((cls for cls in _CATEGORIES if isinstance(error, cls)), Error)
    elif isinstance(error, Exception):
        category = next((ours for cls, ours in _BUILT_IN if isinstance(error, cls)), Error)
    else:  # KeyboardInterrupt and SystemExit.
        category = CancelledError
    try:
        text = str(error)
    except Exception:  # noqa: BLE001
        text = ""
    return category.code, type(error).__name__.encode(), text.encode(errors="backslashreplace")


# )"""
