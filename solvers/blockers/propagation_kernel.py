"""`propagation.derive`, compiled."""

import inspect

import numpy as np
from numba.extending import register_jitable

from ..runtime.native import kernel, raw
from . import propagation
from .propagation import State

for _, _function in inspect.getmembers(propagation, inspect.isfunction):
    if _function.__module__ == propagation.__name__:
        register_jitable(forceinline=True)(_function)


def derive(state: State, events: int, log_limit: int) -> int:
    views = State(*(np.asarray(memoryview(numbers)) for numbers in state))
    return _derive(views, events, log_limit)


@kernel
def _derive(arrays: State, events: int, log_limit: int) -> int:
    """Pointers, unlike arrays, are passed from function to function at no cost."""
    pointers = State(
        raw(arrays.cursors),
        raw(arrays.kinds),
        raw(arrays.subjects),
        raw(arrays.literals),
        raw(arrays.starts),
        raw(arrays.deleted),
        raw(arrays.first_watch),
        raw(arrays.next_watch),
        raw(arrays.is_true),
        raw(arrays.trail),
        raw(arrays.reason),
        raw(arrays.is_fixed),
        raw(arrays.is_met),
        raw(arrays.met),
        raw(arrays.log),
    )
    return propagation.derive(pointers, events, log_limit)
