"""`export` and `check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..answers import counting
from ..answers import export as exporting
from ..answers.check import Check, check_certificates
from ..answers.export import Export
from ..files.boards import BoardLike, load_board
from ..files.reading import PathLike

if TYPE_CHECKING:
    from distributed import Client


from .limits import Limits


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
    `"extremal"` or `"table"`. No file that is already in the folder is changed.
    """
    budget = Budget(**limits)
    if only not in (None, *exporting.PARTS):
        raise BadInput(f"one can export only {' or '.join(exporting.PARTS)}, not {only!r:.40}")
    if shipped and board is not None:
        raise BadInput("the shipped certificates have their own boards; name none")
    if board is None:
        tops, tables = exporting.suite_boards(shipped)
    else:
        tops = tables = [load_board(board)]
    tops = [] if only == "table" else tops
    tables = [] if only == "extremal" else tables
    with counting.connected(cluster) as client:
        return exporting.export_certificates(tops, tables, Path(out), budget, client)


def check(*paths: PathLike, board: BoardLike | None = None) -> Check:
    """Check certificate files or folders. With `board`, all must be about that board."""
    about = None if board is None else load_board(board)
    return check_certificates(map(Path, paths), about)
