"""Compiling a function with Numba, and keeping its machine code in Numba's own cache.

By itself that cache watches only the file of a kernel, and not its helpers. So it is given a folder
that is named by a hash of all the solvers' source, in which nothing can be stale.
"""

import hashlib
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import llvmlite.binding
import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

from .cache import code_version, kernel_folder


class Locator:
    """Tells Numba where a function's code is kept."""

    tools = sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK
    machine = (
        llvmlite.binding.get_host_cpu_name(),
        llvmlite.binding.get_host_cpu_features().flatten(),
    )
    version = hashlib.sha256(repr((code_version(), tools, machine)).encode()).hexdigest()[:32]

    def __init__(self, function: Callable[..., Any]) -> None:
        self.folder = kernel_folder(self.version) / f"{function.__module__}.{function.__name__}"

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "Locator":
        return cls(function)

    def get_cache_path(self) -> str:
        return str(self.folder)

    def ensure_cache_path(self) -> None:
        self.folder.mkdir(exist_ok=True)

    def get_source_stamp(self) -> str:
        return self.version

    def get_disambiguator(self) -> str:
        return "code"


@contextmanager
def _our_settings() -> Iterator[None]:
    """Pointers cannot be interpreted, so NUMBA_DISABLE_JIT does not hold for our kernels."""
    config = numba.config
    with global_compiler_lock:
        before = config.DISABLE_JIT, config.CACHE_LOCATOR_CLASSES
        config.DISABLE_JIT, config.CACHE_LOCATOR_CLASSES = 0, f"{__name__}.Locator"
        try:
            yield
        finally:
            config.DISABLE_JIT, config.CACHE_LOCATOR_CLASSES = before


@contextmanager
def _quick_loading(context: Any) -> Iterator[None]:
    """Before it looks in its cache, Numba spends 0.25 s on a `refresh` that only compiling needs.

    That one call is cut short. If the code is not in the cache, the compiler makes its own.
    """

    def first_refresh() -> None:
        del context.refresh
        rtsys.initialize(context)

    context.refresh = first_refresh
    try:
        yield
    finally:
        vars(context).pop("refresh", None)


def jit(function: Callable[..., Any], **options: object) -> Any:
    with _our_settings():
        return numba.njit(function, error_model="numpy", **options)


def cached(function: Callable[..., Any], **options: object) -> Callable[..., Any]:
    """It is compiled or loaded at its first call. A cache that fails costs only time."""
    ready: list[Callable[..., Any]] = []

    def load(signature: tuple[object, ...]) -> Callable[..., Any]:
        with _our_settings():
            try:
                compiled = jit(function, cache=True, **options)
                with _quick_loading(compiled.targetctx):
                    compiled.compile(signature)
            except Exception:
                with suppress(OSError):
                    shutil.rmtree(Locator(function).folder)
                compiled = jit(function, **options)
                compiled.compile(signature)
        return cast(Callable[..., Any], compiled)

    def call(*arguments: object) -> object:
        if not ready:
            ready.append(load(tuple(map(numba.typeof, arguments))))
        return ready[0](*arguments)

    return call
