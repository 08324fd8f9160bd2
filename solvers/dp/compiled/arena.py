"""The arrays of a compiled sweep, and the short stretches in which its kernels run."""

import threading
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...runtime.budget import Budget
from ...runtime.native import Array
from ..room import Full

_STRETCH = 1 << 21  # words that a kernel handles between looks at the clock: a few milliseconds


class Arena:
    """Named arrays that are reused from layer to layer, within a limit of bytes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._arrays: dict[str, Array] = {}
        self._lock = threading.Lock()

    @property
    def spare(self) -> int:
        return self.limit - sum([array.nbytes for array in self._arrays.values()])

    def take(self, name: str, size: int, dtype: type[np.integer[Any]] = np.int64) -> Array:
        """An array of `size` items with any contents. It replaces the last one of that name."""
        if name not in self._arrays or len(self._arrays[name]) < size:
            with self._lock:
                self._arrays.pop(name, None)
                fits = self.spare // np.dtype(dtype).itemsize
                if size > fits:
                    raise Full
                # Touching fresh pages is slow, so grow seldom; pages never touched cost nothing.
                self._arrays[name] = np.empty(size + min(3 * size, (fits - size) // 16), dtype)
        return self._arrays[name][:size]


def stretches(count: int, cost: int, budget: Budget) -> Iterator[tuple[int, int]]:
    """Ranges of states of `cost` words each, so short that a limit or Ctrl-C is noticed soon."""
    length = max(1, _STRETCH // cost)
    for start in range(0, count, length):
        budget.check()
        yield start, min(count, start + length)
