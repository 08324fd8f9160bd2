"""A board as the text of a file, which reads back as the same cells and lines."""

import json
from collections.abc import Iterable

from ....solvers.boards.board import Board
from ....solvers.runtime.errors import BadInput


def as_json(board: Board) -> str:
    return json.dumps({"cells": board.cells, "lines": board.lines}) + "\n"


def as_hif(board: Board) -> str:
    incidences = [{"edge": e, "node": c} for e, line in enumerate(board.lines) for c in line]
    document = {
        "nodes": [{"node": cell} for cell in range(board.cells)],
        "edges": [{"edge": edge} for edge in range(len(board.lines))],
        "incidences": incidences,
    }
    return json.dumps(document) + "\n"


def as_cnf(board: Board) -> str:
    return text_of([f"p cnf {board.cells} {len(board.lines)}", *clauses(board)])


def as_pace(board: Board) -> str:
    require_no_empty_line(board, "pace")
    return text_of([f"p hs {board.cells} {len(board.lines)}", *_from_one(board)])


def as_hmetis(board: Board) -> str:
    require_no_empty_line(board, "hmetis")
    return text_of([f"{len(board.lines)} {board.cells}", *_from_one(board)])


def as_col(board: Board) -> str:
    require_no_empty_line(board, "col")
    if any(len(line) > 2 for line in board.lines):
        raise BadInput(f"{board.name} is no graph: it has a line of more than two cells")
    edges = [f"e {line[0] + 1} {line[-1] + 1}" for line in board.lines]
    return text_of([f"p edge {board.cells} {len(board.lines)}", *edges])


def clauses(board: Board) -> list[str]:
    """For each line, the clause that not all its cells are marked."""
    return [" ".join([*(str(-cell - 1) for cell in line), "0"]) for line in board.lines]


def require_no_empty_line(board: Board, format: str) -> None:
    if () in board.lines:
        raise BadInput(f"{board.name} has an empty line, which the {format} format cannot hold")


def text_of(rows: Iterable[str]) -> str:
    return "".join(f"{row}\n" for row in rows)


def _from_one(board: Board) -> list[str]:
    return [" ".join(str(cell + 1) for cell in line) for line in board.lines]
