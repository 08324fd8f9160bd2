"""A board itself, described in text and in JSON."""

from collections import Counter
from typing import Any

from ...solvers.boards.board import Board
from ...solvers.boards.geometry import Geometry
from .. import text, wording
from ..files.formats.writers import as_document
from ..proofs.certificate import fingerprint
from .text_drawings import draw_board


def board_rows(board: Board) -> list[str]:
    rows = [wording.heading(board)]
    for length, count in sorted(Counter(map(len, board.lines)).items()):
        rows.append(f"{text.plural(count, 'line')} of {text.plural(length, 'cell')}")
    for bounds, count in sorted(Counter(map(wording.bounds_of, board.quotas)).items()):
        rows.append(f"{text.plural(count, 'quota')} of {bounds}")
    if loose := board.cells - len(set().union(*board.scopes)):
        rows.append(f"{text.plural(loose, 'cell')} on no line{' or quota' if board.quotas else ''}")
    if board.overlay:
        example = wording.named(board, (0,)[: board.cells])
        rows.append(f"each cell is {wording.meaning_of_a_cell(board)}, such as {example}")
    return [*rows, f"fingerprint {fingerprint(board)}", "", *draw_board(board)]


def board_json(board: Board) -> dict[str, Any]:
    """This is a board file too."""
    document = {
        "name": board.name,
        **as_document(board),
        "labels": board.labels,
        "fingerprint": fingerprint(board),
    }
    geometry = board.geometry
    if geometry and geometry.sides and geometry.is_full and _is_row_by_row(geometry):
        document["grid"] = geometry.sides
    elif geometry:
        document["coordinates"] = geometry.places
    if board.reading:
        document["reading"] = board.reading
    return document


def _is_row_by_row(geometry: Geometry) -> bool:
    return list(geometry.places) == sorted(geometry.places)
