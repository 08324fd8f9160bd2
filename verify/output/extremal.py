"""The sets that `extremal` and `sample` find, as text."""

from collections.abc import Sequence

from ...solvers.boards.board import Board, Cells
from .. import text
from ..answers.extremal import Extremal
from ..answers.sample import Samples

_FEW_CELLS = 50
_KEYS = {
    "matching": "the two ends of an edge have one letter, and a dot is on none",
    "set": "X is marked, and a dot is a blocker's cell",
    "tiling": "each letter is a tile, and a dot is a gap",
    "colouring": "each number is a colour",
    "array": "each square shows its digit",
}


def extremal_rows(found: Extremal, show: int, verbose: bool) -> list[str]:
    board = found.board
    about = [text.heading(board), *text.fixed_rows(board, found.marked, found.unmarked)]
    about += [f"{route}: {outcome}" for route, outcome in found.routes.items() if verbose]
    if found.maximum is None:
        is_broken = board.is_plain and not found.routes
        why = ", as a line is complete from the start" if is_broken else ""
        return [f"no set is {text.valid(board)}{why}", *about, *standing(found)]
    row = f"maximum: {found.maximum}"
    if found.optima:
        row += f", reached by {text.plural(found.optima, text.noun_for_set(board))}"
    if found.symmetries:
        row += " up to symmetry"
    if board.is_weighted:
        row += f"; a lightest blocker weighs {board.full_size - found.maximum}"
    elif not board.overlay:
        row += f"; a smallest blocker has {text.plural(board.cells - found.maximum, 'cell')}"
    shown = found.blockers[:show]
    return [row, *about, *_sets(board, shown, len(found.blockers) - len(shown)), *standing(found)]


def sample_rows(found: Samples) -> list[str]:
    board = found.board
    how = "uniformly" if found.uniform else "in proportion to the activities"
    sets = text.plural(len(found.sets), f"{text.valid(board)} {text.noun_for_set(board)}")
    return [
        f"{sets}, drawn {how} with the seed {found.seed}",
        text.heading(board),
        *text.fixed_rows(board, found.marked, found.unmarked),
        *_sets(board, found.blockers, by_blocker=False),
        f"evidence: {found.evidence}",
    ]


def _sets(
    board: Board, shown: Sequence[Cells], more: int = 0, by_blocker: bool = True
) -> list[str]:
    """Each set is given by its blocker. With `by_blocker`, that is named where it is shorter.

    On a small board with weights, either may be what was asked for, so both are named.
    """
    rows, is_drawn, noun = [], text.is_drawable(board), text.noun_for_set(board)
    if shown and is_drawn:
        rows += ["", *text.draw_blockers(board, shown), "", _KEYS[noun]]
    for blocker in () if is_drawn and board.overlay else shown:
        names = [f"{noun} {text.named(board, board.complement(blocker))}"]
        names += [f"blocker {text.named(board, blocker)}"] if by_blocker else []
        if board.is_weighted and board.cells <= _FEW_CELLS:
            rows.append(", with the ".join(names))
        else:
            rows.append(names[0 if 2 * len(blocker) > board.cells or board.has_quotas else -1])
    if more:
        rows.append(f"and {more:,} more (--show N, or --json)")
    if board.labels and board.reading and shown:
        rows.append("cells are named as in the file; --json numbers them from 0")
    return rows


def standing(found: Extremal) -> list[str]:
    """The symmetries that were used, and how the result is known."""
    rows = [f"symmetries: {found.symmetries}"] if found.symmetries else []
    if found.optima_evidence in (None, found.evidence):
        return [*rows, f"evidence: {found.evidence}"]
    both = f"{found.evidence} for the maximum, {found.optima_evidence} for the list of sets"
    return [*rows, f"evidence: {both}"]
