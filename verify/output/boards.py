"""A board itself, described in text and in JSON."""

from collections import Counter
from typing import Any

from ...solvers.boards.board import Board
from ...solvers.boards.geometry import Geometry
from .. import text
from ..proofs.certificate import fingerprint


def board_rows(board: Board) -> list[str]:
    rows = [text.heading(board)]
    for length, count in sorted(Counter(map(len, board.lines)).items()):
        rows.append(f"{text.plural(count, 'line')} of {text.plural(length, 'cell')}")
    if loose := board.cells - len(set().union(*board.lines)):
        rows.append(f"{text.plural(loose, 'cell')} on no line")
    return [*rows, f"fingerprint {fingerprint(board)}", "", *text.draw_board(board)]


def board_json(board: Board) -> dict[str, Any]:
    """This is a board file too."""
    document = {
        "name": board.name,
        "cells": board.cells,
        "lines": board.lines,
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
