"""Connecting to a Dask cluster."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ...solvers.runtime.errors import BadInput

if TYPE_CHECKING:
    from distributed import Client

_CONNECTING_SECONDS = 10


@contextmanager
def connected(cluster: Client | str | None) -> Iterator[Client | None]:
    """A client for a scheduler's address; a client or None stays as it is."""
    if not isinstance(cluster, str):
        yield cluster
        return
    try:
        import distributed
    except ImportError:
        raise BadInput("a cluster needs Dask: install linefree with its `cluster` extra") from None
    try:
        client = distributed.Client(cluster, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"no Dask scheduler answers at {cluster!r:.80}: {error}") from None
    with client:
        yield client
