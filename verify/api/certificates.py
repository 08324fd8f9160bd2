"""`export` and `check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..answers.check import Check, check_certificates
from ..answers.cluster import connected
from ..answers.export import Export, Part, export_board, export_suite
from ..files.boards import BoardLike, load_board
from ..files.reading import PathLike
from .limits import Limits

if TYPE_CHECKING:
    from distributed import Client


def export(
    board: BoardLike | None = None,
    *,
    out: PathLike,
    only: str | None = None,
    shipped: bool = False,
    cluster: Client | str | None = None,
    **limits: Unpack[Limits],
) -> Export:
    """Prove afresh, and write the certificates and the checker into the folder `out`.

    With no board they are the suite's, or with `shipped` all that come with linefree. `only` is
    `"extremal"`, `"maximum"` or `"table"`. No file that is already in the folder is changed.
    """
    budget = Budget(**limits)
    if only is not None and only not in list(Part):
        raise BadInput(f"`only` must be one of {', '.join(Part)}, not {only!r:.40}")
    if shipped and board is not None:
        raise BadInput("the shipped certificates have their own boards; name none")
    part = None if only is None else Part(only)
    subject = None if board is None else load_board(board)
    with connected(cluster) as client:
        if subject is None:
            return export_suite(shipped, part, Path(out), budget, client)
        return export_board(subject, part, Path(out), budget, client)


def check(
    *paths: PathLike, board: BoardLike | None = None, formal: bool = False, **limits: Unpack[Limits]
) -> Check:
    """Check certificate files or folders. With `board`, all must be about that board.

    With `formal`, the program that is verified in Lean must accept each of them too.
    """
    budget = Budget(**limits)
    about = None if board is None else load_board(board)
    return check_certificates(map(Path, paths), about, budget, formal=formal)
