"""A board itself, described in text and in JSON."""

from collections import Counter
from typing import Any

from ...solvers.boards.board import Board
from ...solvers.boards.geometry import Geometry
from .. import text
from ..files.formats.writers import as_document
from ..proofs.certificate import fingerprint


def board_rows(board: Board) -> list[str]:
    rows = [text.heading(board)]
    for length, count in sorted(Counter(map(len, board.lines)).items()):
        rows.append(f"{text.plural(count, 'line')} of {text.plural(length, 'cell')}")
    for bounds, count in sorted(Counter(map(text.bounds_of, board.quotas)).items()):
        rows.append(f"{text.plural(count, 'quota')} of {bounds}")
    if loose := board.cells - len(set().union(*board.scopes)):
        rows.append(f"{text.plural(loose, 'cell')} on no line{' or quota' if board.quotas else ''}")
    if board.overlay:
        example = text.named(board, (0,)[: board.cells])
        rows.append(f"each cell is {text.meaning_of_a_cell(board)}, such as {example}")
    return [*rows, f"fingerprint {fingerprint(board)}", "", *text.draw_board(board)]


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
