"""The sets that `extremal` and `sample` find, as text."""

from collections.abc import Sequence

from ...solvers.boards.board import Board, Cells
from .. import wording
from ..answers.extremal import Extremal
from ..answers.sample import Samples
from .text_drawings import draw_sets, is_drawable, key_of

_FEW_CELLS = 50


def extremal_rows(found: Extremal, show: int, verbose: bool) -> list[str]:
    board, shown = found.board, found.blockers[:show]
    first = shown[0] if shown else None
    rows = wording.best_sentences(board, found.maximum, found.optima, first, found.conditions)
    is_said = first is not None and wording.is_named_in_a_sentence(wording.kind_of(board), first)
    if len(shown) > 1 or not is_said or wording.has_one_size(board):
        rows += _sets(board, shown, is_extremal=True)
    if more := len(found.blockers) - len(shown):
        rows.append(f"and {more:,} more (--show N, or --json)")
    rows.append(wording.heading(board))
    if board.labels and board.reading and shown:
        rows.append("cells are named as in the file; --json numbers them from 0")
    rows += wording.fixed_rows(board, found.marked, found.unmarked)
    if found.maximum is None and board.is_plain and not found.routes:
        rows.append("a line is complete from the start")
    if found.maximum is not None and not wording.has_one_size(board):
        is_other = wording.kind_of(board).is_complement
        rows.append(f"maximum: {found.maximum}{', of the cells left out' if is_other else ''}")
    rows += [f"{route}: {outcome}" for route, outcome in found.routes.items() if verbose]
    return [*rows, *standing(found)]


def sample_rows(found: Samples) -> list[str]:
    board = found.board
    return [
        f"{found.in_words} with the seed {found.seed}",
        *_sets(board, found.blockers, is_extremal=False),
        wording.heading(board),
        *wording.fixed_rows(board, found.marked, found.unmarked),
        f"evidence: {found.evidence}",
    ]


def _sets(board: Board, blockers: Sequence[Cells], *, is_extremal: bool) -> list[str]:
    """Their drawings, and their cells."""
    kinds, rows = wording.kinds_of(board), []
    if blockers and is_drawable(board):
        drawn = draw_sets(board, [kinds[0].members(one) for one in blockers])
        rows += ["", *drawn, "", key_of(board)]
        if board.overlay:
            return rows
    for blocker in blockers:
        chosen = _worth_naming(kinds, blocker) if is_extremal else kinds[:1]
        names = (f"{kind.noun} {wording.named(board, kind.members(blocker))}" for kind in chosen)
        rows.append(", with the ".join(names))
    return rows


def _worth_naming(kinds: Sequence[wording.Kind], blocker: Cells) -> Sequence[wording.Kind]:
    """Of a largest set and its complement, where either may be wanted: both, or the shorter."""
    board = kinds[0].board
    if kinds[0].is_complement or board.has_quotas:
        return kinds[:1]
    if not board.geometry and board.cells <= _FEW_CELLS:
        return kinds
    return [min(reversed(kinds), key=lambda kind: len(kind.members(blocker)))]


def standing(found: Extremal) -> list[str]:
    """The symmetries that were used, and how the result is known."""
    rows = [f"symmetries: {found.symmetries}"] if found.symmetries else []
    if found.optima_evidence in (None, found.evidence):
        return [*rows, f"evidence: {found.evidence}"]
    fact = "that there is one" if wording.has_one_size(found.board) else "for the maximum"
    both = f"{found.evidence} {fact}, {found.optima_evidence} for the list of sets"
    return [*rows, f"evidence: {both}"]
