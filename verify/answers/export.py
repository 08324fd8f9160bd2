"""`export`: fresh certificates, and the checker, in a folder."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ...solvers.blockers import cover, sat
from ...solvers.blockers.packing import disjoint_lines
from ...solvers.blockers.workers import COVER, PYSAT
from ...solvers.boards.board import NOTHING_FIXED, Board
from ...solvers.boards.families import parse_spec
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..checker import check
from ..files.writing import require_writable, write_files
from ..proofs.at_least import prove_at_least
from ..proofs.certificate import Certificate
from ..proofs.count import prove_count
from ..proofs.packing import prove_packing
from ..proofs.table import prove_table
from .check import Check as Check
from .extremal import find_extremal

if TYPE_CHECKING:
    from distributed import Client

SUITE_EXTREMAL = ("run5:5x5", "run5:8x8")
SUITE_TABLES = (
    *SUITE_EXTREMAL, "bingo:3x3,free", "bingo:5x5,free", "run5:8x8,diagonals=main", "bingo:8x8"
)  # fmt: skip
SHIPPED_TABLES = (*SUITE_TABLES, "run5:6x6", "run5:7x7", "run5:9x9")
PARTS = ("extremal", "table")
_WITNESSES = 5_000  # with more optima than this, one stands for all


@dataclass(frozen=True)
class Export:
    files: tuple[Path, ...]
    claims: tuple[str, ...]
    missing: tuple[str, ...]
    """Why a certificate that was wanted could not be made."""


def export_certificates(
    extremal: Iterable[Board],
    tables: Iterable[Board],
    folder: Path,
    budget: Budget,
    cluster: Client | None = None,
) -> Export:
    """Prove afresh. Whatever is out of reach is left out, with the reason."""
    require_writable(folder)
    made: list[Certificate] = []
    missing = []
    for board in tables:
        try:
            made.append(prove_table(board, budget, cluster))
        except Undecided as reason:
            missing.append(f"the table of {board.name}: {reason}")
    for board in extremal:
        try:
            for certificate in extremal_certificates(board, budget):
                made.append(certificate)  # one by one: a limit must not lose the earlier ones
        except Undecided as reason:
            missing.append(f"the extremal sets of {board.name}: {reason}")
    if not made:
        raise Undecided("; ".join(missing))
    claims = (f"on {one.claim.board.name}, {one.claim.statement}" for one in made)
    return Export(save(made, folder), tuple(claims), tuple(missing))


def suite_boards(shipped: bool) -> tuple[list[Board], list[Board]]:
    """The boards of the suite's extremal and table certificates, or of all that ship."""
    tables = SHIPPED_TABLES if shipped else SUITE_TABLES
    return list(map(parse_spec, SUITE_EXTREMAL)), list(map(parse_spec, tables))


def extremal_certificates(board: Board, budget: Budget) -> Iterator[Certificate]:
    """That the maximum is reached, by which sets if they are few, and that one more is not."""
    found = find_extremal(board, budget, enumerate_all=False, grace=0)
    above = 0 if found.maximum is None else found.maximum + 1
    if found.maximum is not None:
        size = board.cells - found.maximum
        most = min(_WITNESSES, check.MOST_WITNESSING // (1 + board.cells + len(board.lines)))
        question = (board, size, NOTHING_FIXED, most)
        blockers = PYSAT.call(budget, sat.blockers, *question)
        if len(blockers) <= most and found.maximum * size <= check.MOST_COUNTER:
            yield prove_count(board, found.maximum, NOTHING_FIXED, blockers, budget)
        else:
            yield prove_at_least(board, blockers[:1])
    if 0 < above <= board.cells:
        packings = (
            COVER.call(budget, cover.packings, board)[0],
            PYSAT.call(budget, disjoint_lines, board.lines),
        )
        if len(packing := max(packings, key=len)) > board.cells - above:
            yield prove_packing(board, above, packing)
    if above <= board.cells:
        yield prove_count(board, above, NOTHING_FIXED, [], budget)


def save(certificates: Iterable[Certificate], folder: Path) -> tuple[Path, ...]:
    """Write certificates and the checker. No file that is already there is ever changed.

    A certificate that is there already and says the same stands for the new one.
    """
    texts: dict[Path, str] = {}
    paths: list[Path] = []
    for certificate in certificates:
        own = {folder / name: text for name, text in certificate.files.items()}
        with suppress(check.Rejected, check.Unreadable):
            if check.check_file(list(own)[-1]) == certificate.claim:
                paths += filter(Path.exists, own)
                continue
        for path, text in own.items():
            if _differs(path, text):
                raise BadInput(f"{path}: exists with other content; move it, or use another folder")
        texts |= own
    source = Path(check.__file__).read_text(encoding="utf-8")
    names = (folder / f"check{suffix}.py" for suffix in ("", *(f"-{i}" for i in range(2, 100))))
    checker = next((path for path in names if not _differs(path, source)), None)
    if checker is None:
        raise InternalError(f"{folder} has no free name for the checker")
    texts[checker] = source
    write_files({path: text for path, text in texts.items() if not path.exists()})
    return tuple(sorted({*paths, *texts}))


def _differs(path: Path, text: str) -> bool:
    try:
        return (path.is_symlink() or path.exists()) and path.read_bytes() != text.encode()
    except OSError:
        return True
