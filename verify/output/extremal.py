"""The result of `extremal`, as text."""

from .. import text
from ..answers.extremal import Extremal


def extremal_rows(found: Extremal, show: int) -> list[str]:
    board = found.board
    rows = [text.heading(board)]
    rows += text.fixed_rows(found.board, found.marked, found.unmarked)
    if found.maximum is None:
        return [
            *rows,
            "no set is line-free, as a line is complete from the start",
            *standing(found),
        ]
    reach = f", reached by {text.plural(found.optima, 'set')}" if found.optima else ""
    if found.symmetries:
        reach += " up to symmetry"
    blocker = text.plural(board.cells - found.maximum, "cell")
    rows.append(f"maximum: {found.maximum}{reach}; a smallest blocker has {blocker}")
    rows += _sets(found, show)
    rows += [f"{route}: {outcome}" for route, outcome in found.routes.items()]
    return rows + standing(found)


def _sets(found: Extremal, show: int) -> list[str]:
    board, shown = found.board, found.blockers[:show]
    rows = []
    if shown and text.is_drawable(board):
        key = "X is marked, and a dot is a blocker's cell"
        rows += ["", *text.draw_blockers(board, shown), "", key]
    for blocker in shown:
        if 2 * len(blocker) > board.cells:
            rows.append(f"set {text.named(board, board.complement(blocker))}")
        else:
            rows.append(f"blocker {text.named(board, blocker)}")
    if more := len(found.blockers) - len(shown):
        rows.append(f"and {more:,} more (--show N, or --json)")
    if board.labels and shown:
        rows.append("cells are named as in the file; --json numbers them from 0")
    return rows


def standing(found: Extremal) -> list[str]:
    """The symmetries that were used, and how the result is known."""
    rows = [f"symmetries: {found.symmetries}"] if found.symmetries else []
    if found.optima_evidence in (None, found.evidence):
        return [*rows, f"evidence: {found.evidence}"]
    both = f"{found.evidence} for the maximum, {found.optima_evidence} for the list of sets"
    return [*rows, f"evidence: {both}"]
