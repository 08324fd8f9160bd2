"""Reaching a Dask cluster. Every command imports this, so it loads nothing until it has to."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .errors import BadInput
from .memory import whole_process

_CONNECTING_SECONDS = 10

Client = Any
"""Dask's, which is loaded only where a cluster is used."""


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
    if whole_process.is_set():  # it logs tracebacks of what we then report in a line
        import logging

        for name in list(logging.root.manager.loggerDict):
            if name.startswith(("distributed", "tornado", "asyncio")):
                logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        client = distributed.Client(cluster, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"no Dask scheduler answers at {cluster!r:.80}: {error}") from None
    with client:
        yield client
