"""The limits that every long-running function takes."""

from __future__ import annotations

from typing import TypedDict

from ...solvers.runtime.budget import Progress


class Limits(TypedDict, total=False):
    """Seconds; bytes or text such as `"2G"`; threads; and a callback `(doing, done, total)`."""

    time_limit: float | None
    memory: int | str | None
    jobs: int | None
    progress: Progress | None
