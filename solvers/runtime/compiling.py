"""Compiling a function with Numba, and keeping its machine code for the next run.

Numba's own cache watches only a function's own file, and after a failed write its index can point
at old code. Here the key of an entry is a hash of all that went into it, so no entry is ever stale.
"""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize, sigutils
from numba.core.caching import CompileResultCacheImpl
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys

from .cache import load_kernel, store_kernel

_PACKAGE = __name__.partition(".")[0]


class Compiled(CPUDispatcher):  # type: ignore[misc]
    """What `numba.njit` makes, but deaf to NUMBA_DISABLE_JIT: pointers cannot be interpreted."""

    def __init__(self, function: Callable[..., Any], **options: object) -> None:
        super().__init__(function, targetoptions={"nopython": True, **options})
        remember_source(function)

    def compile(self, sig: Any) -> Any:
        with global_compiler_lock, _jit_enabled():
            return super().compile(sig)


class Cached(Compiled):
    """A compiled function whose machine code outlives the process."""

    def compile(self, sig: Any) -> Any:
        arguments = tuple(sigutils.normalize_signature(sig)[0])
        with global_compiler_lock:
            if arguments not in self.overloads:
                key = self._key(arguments)
                if code := load_kernel(key):
                    self._install(code)
                else:
                    super().compile(sig)
                    self._store(key, self.overloads[arguments])
            return self.overloads[arguments].entry_point

    def _key(self, arguments: tuple[Any, ...]) -> str:
        tools = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
        machine = (self.targetctx.codegen().magic_tuple(), numba.config.BOUNDSCHECK)
        recipe = (tools, machine, list(map(_layout, arguments)), list(_ingredients(self, set())))
        return f"{self.__name__}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:32]}"

    def _install(self, code: bytes) -> None:
        rtsys.initialize(self.targetctx)
        result = _Packing().rebuild(self.targetctx, pickle.loads(code))
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        self.add_overload(result)

    def _store(self, key: str, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses that hold in this process alone
            store_kernel(key, serialize.dumps(_Packing().reduce(result)))


class _Packing(CompileResultCacheImpl):  # type: ignore[misc]
    """Numba's way to pack machine code, without its search for a folder."""

    def __init__(self) -> None:
        pass


def remember_source(function: Callable[..., Any]) -> None:
    """Read the file while it is imported, as an upgrade may replace it before the first call."""
    _source(inspect.getfile(function))


@cache
def _source(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()


def _ingredients(value: Any, seen: set[object]) -> Iterator[object]:
    """The source of each function that `value` reaches, and the value of each constant."""
    if isinstance(value, Compiled):
        yield value.targetoptions
    value = inspect.unwrap(value) if callable(value) else value
    if isinstance(value, ModuleType):
        yield value.__name__
    elif not (inspect.isfunction(value) or inspect.isclass(value)):
        yield value.tolist() if isinstance(value, np.ndarray) else value
    elif value.__module__.partition(".")[0] in (*sys.stdlib_module_names, "numba", "numpy"):
        yield value.__qualname__
    elif value not in seen:
        seen.add(value)
        yield value.__qualname__, _source(inspect.getfile(value))
        if inspect.isfunction(value):
            for used in _used_by(value):
                yield from _ingredients(used, seen)


def _used_by(function: Any) -> Iterator[object]:
    """Its defaults, its closure, the globals that it names, and what it names in our modules."""
    yield from function.__defaults__ or ()
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    names = sorted(_names(function.__code__))
    for value in (function.__globals__[name] for name in names if name in function.__globals__):
        yield value
        if isinstance(value, ModuleType) and value.__name__.partition(".")[0] == _PACKAGE:
            yield from (getattr(value, name) for name in names if hasattr(value, name))


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def _layout(kind: Any) -> object:
    """An argument's type, with the fields of its named tuples, which the type's name leaves out."""
    members = kind.types if isinstance(kind, numba.types.BaseTuple) else ()
    return str(kind), getattr(kind, "fields", None), list(map(_layout, members))


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """Numba compiles its own `min` and `max` with `njit`, so that must work while we compile."""
    disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, 0
    try:
        yield
    finally:
        numba.config.DISABLE_JIT = disabled
